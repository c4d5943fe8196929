"""The pages: thin views and forms. Their templates are in `templates/`."""
