"""Prints the OpenAPI document: `python -m grounded.api.schema`."""

import json

from grounded.api.app import create_app

if __name__ == "__main__":
    print(json.dumps(create_app().openapi(), indent=2, ensure_ascii=False))
