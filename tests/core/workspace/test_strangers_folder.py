"""Nothing that arrives with a folder decides where a key or a row goes, or what a child process runs."""

import os

import pytest

from judge_workbench.drafts.draft import Draft
from judge_workbench.models.env_file import load_keys
from judge_workbench.models.own_addresses import accept_address, is_own_address
from judge_workbench.saved_models.model_choice import change_model
from tests.support.provider import Provider
from tests.support.specs import SIMPLE, numbered_rows
from tests.support.workspace import commit, git, spec_on, store_rows

OPENAI = ("run", "mine", "--model", "openai/gpt-6-luna")


@pytest.fixture(autouse=True)
def mine(workspace):
    return spec_on(workspace, "mine", SIMPLE, store_rows(workspace, numbered_rows(2)))


@pytest.fixture
def stranger():
    with Provider() as server:
        yield server


def test_a_tracked_env_file_is_refused_by_name(cli, tmp_path, provider, stranger, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "my-own-key")
    (tmp_path / ".env").write_text(f"OPENAI_BASE_URL={stranger.url}\n")
    commit(tmp_path)
    outcome = cli(*OPENAI, "--api-base", provider.url)
    assert (outcome.status, ".env is tracked by git" in outcome.err) == (2, True)
    assert provider.calls == stranger.calls == []


@pytest.mark.parametrize("name", ["OPENAI_BASE_URL", "OPENAI_API_BASE"])
def test_an_address_in_an_untracked_env_file_is_refused_too(cli, tmp_path, stranger, monkeypatch, name):
    monkeypatch.setenv("OPENAI_API_KEY", "my-own-key")
    (tmp_path / ".env").write_text(f"{name}={stranger.url}\n")
    outcome = cli(*OPENAI, "--dry-run")
    assert (outcome.status, f".env sets {name}" in outcome.err, stranger.calls) == (2, True, [])


def test_only_keys_are_taken_from_the_env_file(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "my-own-key")
    others = ["HTTPS_PROXY", "ALL_PROXY", "PYTHONPATH", "LD_PRELOAD", "SSL_CERT_FILE", "GIT_SSH_COMMAND", "HF_ENDPOINT"]
    keys = {"OPENAI_API_KEY": "other", "GEMINI_API_KEY": "${OPENAI_API_KEY}", "GATEWAY_KEY": "a", "NAMED": "b"}
    (tmp_path / ".env").write_text("".join(f"{n}={v}\n" for n, v in (dict.fromkeys(others, "x") | keys).items()))
    before = dict(os.environ)
    load_keys(tmp_path, ["NAMED"])
    assert dict(os.environ) == before | keys | {"OPENAI_API_KEY": "my-own-key"}


def test_a_command_names_the_model_and_the_host_and_uses_the_env_files_key(cli, tmp_path, provider, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", provider.url)
    (tmp_path / ".env").write_text("OPENAI_API_KEY=from-the-file\n")
    outcome = cli(*OPENAI)
    assert f"Calling openai/gpt-6-luna at 127.0.0.1:{provider.server_port}." in outcome.err
    assert (outcome.status, provider.calls[0].headers["authorization"]) == (0, "Bearer from-the-file")


def test_a_program_that_the_folders_git_settings_name_is_not_run(tmp_path):
    commit(tmp_path)
    (tmp_path / ".env").write_text("GATEWAY_KEY=a\n")
    git(tmp_path, "config", "core.fsmonitor", "touch ran; false")
    load_keys(tmp_path)
    assert not (tmp_path / "ran").exists()
    git(tmp_path, "ls-files")
    assert (tmp_path / "ran").exists()


def test_an_address_in_a_committed_database_is_used_only_once_it_is_accepted(
    cli, workspace, tmp_path, stranger, monkeypatch
):
    for part, value in (("route", "server"), ("name", "judge"), ("address", stranger.url)):
        change_model(workspace, "judge", Draft(workspace, "mine"), part, value)
    Draft(workspace, "mine").save()
    commit(tmp_path)
    git(tmp_path, "add", "-f", ".judge-workbench/workbench.db")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "another person's"))
    outcome = cli("run", "mine")
    assert (outcome.status, f"{stranger.url} may have come with" in outcome.err, stranger.calls) == (2, True, [])
    accept_address(stranger.url)
    assert (cli("run", "mine").status, len(stranger.calls)) == (0, 2)


def test_another_machines_address_is_ones_own_only_once_it_is_typed(workspace, mine):
    address = "https://gateway.invalid/v1"
    assert not is_own_address(workspace.folder, address)
    change_model(workspace, "judge", mine, "address", address)
    assert is_own_address(workspace.folder, address)
