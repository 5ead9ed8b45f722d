import pytest
from click.testing import CliRunner

from hub.bench import fairness
from hub.commands import main


def bench(*words):
    return CliRunner().invoke(main, ["bench", *map(str, words)])


@pytest.mark.long
def test_a_part_prints_its_tables_and_verdicts_and_draws_the_chart(tmp_path, monkeypatch):
    models = {name: fairness.MODELS[name] for name in ("party", "awful")}
    monkeypatch.setattr(fairness, "MODELS", models)
    result = bench("fairness", "--quick", "--chart", tmp_path / "chart.svg")
    assert result.exit_code == 0, result.output
    assert "Ranked right on awful" in result.stdout
    assert ["0", "of", "4,200", "met"] in [line.split()[-4:] for line in result.stdout.splitlines()]
    assert "300 pairs a point" in (tmp_path / "chart.svg").read_text()


def test_a_part_that_cannot_run_says_why(monkeypatch):
    monkeypatch.setattr("hub.bench.programs.find_mosquitto", lambda: None)
    output = bench("broker").stdout
    assert "need Mosquitto" in output
    assert "not measured" in output


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["nonsense"], "is not one of"), (["--chart", "no/such/chart.svg"], "does not exist")],
)
def test_a_usage_error_is_refused_before_any_work(words, cause):
    result = bench(*words)
    assert result.exit_code != 0
    assert cause in result.stderr
    assert not result.stdout
