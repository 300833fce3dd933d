"""Requests generated from the OpenAPI document, valid and invalid, get no 500 and no reply outside it."""

import subprocess

import pytest

from grounded.app.wiring import open_workspace
from tests.support.accounts import bearer
from tests.support.server import Server
from tests.support.services import program
from tests.support.settings import settings_in

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# These could take away the token that the run uses, so they get a run to themselves.
SELF_DEFEATING = "^(revoke_token|change_account|remove_account)$"


@pytest.mark.slow
@pytest.mark.timeout(1800)
@pytest.mark.parametrize("store", ["sqlite", "postgresql"])
def test_generated_requests(store, request, tmp_path):
    database_url = request.getfixturevalue("postgres").new_database() if store == "postgresql" else None
    settings = settings_in(tmp_path / "data", database_url=database_url, requests_per_minute=1_000_000)
    with open_workspace(settings) as workspace:
        authorization = bearer(workspace, "admin")["Authorization"]
    with Server(settings, "--samples") as server:
        for selection in ("--exclude-operation-id-regex", "--include-operation-id-regex"):
            options = [
                *("--header", f"Authorization: {authorization}", "--checks", CHECKS, selection, SELF_DEFEATING),
                *("--max-examples", "25", "--seed", "0", "--suppress-health-check", "all", "--request-timeout", "120"),
            ]
            command = [program("schemathesis"), "run", f"{server.url}/openapi.json", "--no-color", *options]
            run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
            errors = [line for line in server.log.read_text().splitlines() if '"level": "error"' in line]
            print(run.stdout, run.stderr, *errors, sep="\n")
            assert (run.returncode, errors) == (0, [])
