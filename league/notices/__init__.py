"""E-mail, chat, webhooks and calendars.

A reactor writes a `Notice` in the transaction of its event (`reactors`). When it is due, a job
makes a `Delivery` for each recipient (`outbox`), and one job for each destination works through
those in order (`sending`). The rows hold only ids: the words are found later (`composing`).
"""
