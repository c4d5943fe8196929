"""The settings of e-mail and webhooks."""
