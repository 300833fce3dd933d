"""That the bench runs and adds up. How fast anything is, is for the bench itself to say."""

import json

import pytest

from grounded.cli.bench import Measurement
from grounded.evaluation.bench.measurements import MEASUREMENTS
from grounded.platform.ollama.chat import STAND_IN
from tests.support.server import grounded


def figures_of(ran):
    return [json.loads(line) for line in ran.stdout.splitlines()]


def test_the_command_offers_every_measurement():
    assert list(Measurement) == list(MEASUREMENTS)


def test_a_measurement_that_cannot_be_taken_is_named_and_the_rest_go_on(settings, command):
    ran = command(settings, "bench", "wording", "keywords", "--large", 1000, "--json")

    (figure,) = figures_of(ran)
    assert ran.returncode == 1
    assert "Not measured: wording. Ollama is not running" in ran.stderr
    assert figure["work"] == "Keyword search at 1,000 chunks"
    assert figure["value"] == pytest.approx(figure["beside_seconds"] / figure["product_seconds"])


@pytest.mark.slow
@pytest.mark.timeout(1800)
def test_every_figure_is_measured_and_the_data_is_left_alone(settings, ollama_url, tmp_path):
    questions = tmp_path / "questions.csv"
    questions.write_text("question\nWhat does the sentry-trace header do?\nWhat is the capital of France?\n")
    settings = settings.model_copy(update={"ollama_url": ollama_url, "ollama_model": STAND_IN})

    ran = grounded(settings, "bench", "--questions", questions, "--large", 1000, "--json")

    assert ran.returncode == 0, ran.stderr
    targets = [figure["target"] for figure in figures_of(ran) if figure["target"]]
    assert targets == [2, 1, 1.3, 50, 50, 1, 2, 1.5, 2, 2.5, 1.3, 1.3, 1, 2, 8, 1.5, 1, 1.1, 2, 12, 2]
    assert all(figure["value"] > 0 for figure in figures_of(ran))
    assert list(settings.data_dir.iterdir()) == []
