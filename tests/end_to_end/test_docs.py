"""The manual's commands run, and its figures are those that DVC keeps."""

import json
import re
import shlex

import pytest

from qspr.report.wording import number
from support import ROOT, peroxides, run

PAGES = [
    "README.md",
    *(f"docs/{name}.md" for name in ("your-data", "configuration", "descriptors", "tracking")),
]
SLOW = re.compile(r"qspr (ui|sweep experiment=(?!sbr))")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def test_the_commands_run(workspace):
    table = peroxides().rename(columns={"sadt_c": "Tg (K)"})
    table[:30].to_csv("my.csv", index=False)
    table[30:][["smiles"]].to_csv("new.csv", index=False)
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [line for line in lines if line.startswith("qspr") and not SLOW.match(line)]
    assert len(commands) > 10
    for command in dict.fromkeys(tuple(shlex.split(line, comments=True)[1:]) for line in commands):
        brief = ["search.trials=1", "report=false"] * (command[0] == "sweep")
        assert (result := run(*command, *brief)).status == 0, (command, result.err)
    (example,) = blocks("docs/your-data.md", "python")
    exec(example, names := {})
    assert names["study"].summary["trials"] == 5


@pytest.mark.parametrize(
    "file", sorted(ROOT.glob("experiments/*/metrics.json")), ids=lambda f: f.parent.name
)
def test_the_studies_figures_are_the_metrics(file):
    metrics, page = json.loads(file.read_text()), (ROOT / "docs/studies.md").read_text()
    figures = [metrics[kind]["rmse"] for kind in ("test", "nested") if kind in metrics]
    if not file.parent.name.startswith("octet"):
        figures += [value for scores in metrics["compare"].values() for value in scores.values()]
    assert [number(value) for value in figures if number(value) not in page] == []


def test_every_link_leads_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page, target)
