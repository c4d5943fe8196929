"""The operations, a module for each subject. Each module is a tag of the OpenAPI document."""
