"""The linters, and the tests that the tools and workflows carry."""

import json

import pytest

from tests.galaxy_suite.drift import ROOT, TOOLS, WRAPPERS, load
from tests.galaxy_suite.on_server.setting_up import OFFLINE, PROGRAMS, run

WORKFLOWS = sorted((ROOT / "galaxy" / "workflows").iterdir())
TEST_FACTS = "execution_problem", "output_problems", "problem_log"
JOB_FACTS = "state", "exit_code", "job_messages", "tool_stderr", "job_stderr"


def planemo(folder, *arguments):
    command = PROGRAMS / "planemo", "--directory", folder / "planemo", *arguments
    return run(*command, PYTHONPATH=str(OFFLINE), no_proxy="*")


def problems(report):
    """What planemo knows of each test that failed, and does not print."""
    for test in json.loads(report.read_text())["tests"] if report.exists() else []:
        data = test["data"]
        if data["status"] != "success":
            job = data.get("job") or {"state": "no job"}
            facts = {key: data.get(key) for key in TEST_FACTS}
            facts |= {f"job {key}": job.get(key) for key in JOB_FACTS}
            yield f"--- {test['id']}"
            yield from (f"{key}: {fact}" for key, fact in facts.items() if fact not in (None, ""))


def outcomes(server, folder, path):
    report = folder / "report.json"
    try:
        planemo(
            folder, "test", "--engine=external_galaxy", "--no_shed_install", "--polling_backoff=0",
            f"--galaxy_url={server.url}",
            f"--galaxy_user_key={server.key}",
            f"--galaxy_admin_key={server.admin_key}",
            f"--test_output={folder / 'report.html'}",
            f"--test_output_json={report}",
            path,
        )  # fmt: skip
    except AssertionError as failure:
        # The problems come last, where the end of a long output still shows them.
        pytest.fail("\n".join([*server.log_ends(), str(failure), *problems(report)]), pytrace=False)
    return [test["data"]["status"] for test in json.loads(report.read_text())["tests"]]


def test_the_tools_lint_without_warnings(tmp_path):
    assert planemo(tmp_path, "lint", "--fail_level=warn", WRAPPERS).count("Linting") == len(TOOLS)


def test_the_workflows_lint_without_warnings(tmp_path):
    said = planemo(tmp_path, "workflow_lint", "--fail_level=warn", *WORKFLOWS)
    assert said.count("Tests appear structurally correct") == len(WORKFLOWS)


@pytest.mark.parametrize("tool", TOOLS)
def test_tool(server, tmp_path, tool):
    tests = load(tool).root.xpath("tests/test")
    assert outcomes(server, tmp_path, WRAPPERS / f"{tool}.xml") == ["success"] * len(tests)


@pytest.mark.parametrize("folder", WORKFLOWS, ids=lambda folder: folder.name)
def test_workflow(server, tmp_path, folder):
    assert outcomes(server, tmp_path, folder / f"{folder.name}.yml") == ["success"]
