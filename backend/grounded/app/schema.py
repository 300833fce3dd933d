"""Prints the OpenAPI document: `python -m grounded.app.schema`."""

import json

from grounded.app.api import create_app

if __name__ == "__main__":
    print(json.dumps(create_app().openapi(), indent=2, ensure_ascii=False))
