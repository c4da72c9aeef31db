"""Azure, Bedrock and Vertex, as they are set up in the app, against servers that send their documented errors."""

import functools
import json

import pytest
import trustme

from judge_workbench import CustomJudge, WorkbenchError
from judge_workbench.models import catalog
from judge_workbench.models.clouds import litellm_arguments
from judge_workbench.models.own_addresses import is_own_address
from judge_workbench.models.request import ModelSettings
from judge_workbench.saved_models.model_choice import (
    OTHER,
    ROUTES,
    ModelChoice,
    change_model,
    chosen_model,
    offered_models,
    put_choice,
)
from judge_workbench.saved_models.model_list import NEW, add_new_model
from tests.support.provider import Completion, Status
from tests.support.specs import LABEL, PASS, SIMPLE, numbered_rows, spec_of

AZURE, BEDROCK = "azure/ours", "bedrock/global.anthropic.claude-haiku-5-5"
VERTEX, CLAUDE_AT_VERTEX = "vertex_ai/gemini-3.8-flash", "vertex_ai/claude-haiku-5-5"


@functools.cache
def private_key():
    return trustme.CA(key_type=trustme.KeyType.RSA).private_key_pem.bytes().decode()


@pytest.fixture
def address_of(provider, monkeypatch, tmp_path):
    """Sign in to each cloud, and give a model's address at the loopback server."""
    account = {"type": "service_account", "client_email": "judge@example.com", "token_uri": f"{provider.root}/token"}
    (tmp_path / "account.json").write_text(json.dumps(account | {"private_key": private_key(), "project_id": "other"}))
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(tmp_path / "account.json"))
    for name in ("AZURE_API_KEY", "AWS_BEARER_TOKEN_BEDROCK", "OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY"):
        monkeypatch.setenv(name, "a-key-for-the-mock")
    monkeypatch.setenv("AWS_REGION", "eu-west-1")
    provider.answer = lambda call: PASS
    # litellm keeps a sign-in for each project, so each test has its own.
    endings = {"vertex_ai": f"/v1/projects/ours-{provider.server_port}/locations/europe-west4", "openai": "/v1"}
    return lambda model: provider.root + endings.get(model.partition("/")[0], "")


@pytest.fixture
def run(judge_rows, address_of):
    def run(model, count=1, *more, spec=SIMPLE):
        return judge_rows("run", spec, numbered_rows(count), "--api-base", address_of(model), *more, model=model)

    return run


@pytest.mark.parametrize(
    ("route", "typed", "arguments"),
    [
        ("azure", {"address": "https://r.openai.azure.com/"}, {"api_version": "v1"}),
        (
            "azure",
            {"address": "https://r.openai.azure.com?api-version=old", "api_version": "2025-04-01-preview"},
            {"api_base": "https://r.openai.azure.com", "api_version": "2025-04-01-preview"},
        ),
        (
            "bedrock",
            {"aws_region_name": " EU-west-1"},
            {"api_base": "https://bedrock-runtime.eu-west-1.amazonaws.com", "aws_region_name": "eu-west-1"},
        ),
        (
            "bedrock",
            {"address": "https://vpce-1.bedrock-runtime.us-east-1.vpce.amazonaws.com"},
            {"aws_region_name": "us-east-1"},
        ),
        (
            "vertex_ai",
            {"vertex_project": "key-account-0123456789abcdef"},
            {"api_base": "https://aiplatform.googleapis.com", "vertex_project": "key-account-0123456789abcdef"},
        ),
        (
            "vertex_ai",
            {"vertex_project": "ours", "vertex_location": "europe-west4"},
            {"api_base": "https://europe-west4-aiplatform.googleapis.com", "vertex_location": "europe-west4"},
        ),
        (
            "vertex_ai",
            {"vertex_project": "ours", "vertex_location": "eu"},
            {"api_base": "https://aiplatform.eu.rep.googleapis.com", "vertex_location": "eu"},
        ),
    ],
)
def test_what_is_typed_in_the_app_is_where_litellm_is_sent(workspace, route, typed, arguments):
    for part, value in {"route": route, "name": "ours", **typed}.items():
        change_model(workspace, NEW, None, part, value)
    add_new_model(workspace, None)
    settings = chosen_model(workspace, "judge").settings()
    assert arguments.items() <= litellm_arguments(settings.route, settings.name, settings.to_store().address).items()


def test_a_new_project_does_not_accept_a_host_that_came_with_the_folder(workspace):
    theirs = ModelChoice("vertex_ai", "any", "https://gateway.invalid/v1/projects/theirs/locations/global")
    put_choice(workspace, "judge", None, theirs)
    change_model(workspace, "judge", None, "vertex_project", "ours")
    address = chosen_model(workspace, "judge").address
    assert ("/ours/" in address, is_own_address(workspace.folder, address)) == (True, False)


@pytest.mark.parametrize("model", [VERTEX, CLAUDE_AT_VERTEX])
def test_vertex_behind_a_gateways_path_is_called_at_the_same_place(run, address_of, provider, model):
    run(model)
    run(model, 1, "--api-base", address_of(model).replace("/v1/", "/vertex/v1/"))
    assert provider.calls[-1].path == f"/vertex{provider.calls[0].path}"


@pytest.mark.parametrize(("route", "missing"), [("azure", "address"), ("bedrock", "region")])
def test_no_row_goes_to_a_place_that_nobody_chose(workspace, provider, route, missing):
    change_model(workspace, NEW, None, "route", route)
    change_model(workspace, NEW, None, "name", "ours")
    with pytest.raises(WorkbenchError, match=missing):
        add_new_model(workspace, None)
    with pytest.raises(WorkbenchError, match="needs a region"):
        CustomJudge(prompt_spec=SIMPLE, model=BEDROCK, api_base=provider.root).score({"answer": "a"})
    assert provider.calls == []


@pytest.mark.parametrize(
    ("ending", "path"),
    [
        (
            "/?api-version=2025-04-01-preview",
            "/openai/deployments/ours/chat/completions?api-version=2025-04-01-preview",
        ),
        (
            "/openai/deployments/ours/chat/completions?api-version=2025-01-01-preview",
            "/openai/deployments/ours/chat/completions?api-version=2025-01-01-preview",
        ),
        ("/openai/v1/", "/openai/v1/chat/completions"),
    ],
)
def test_azures_address_can_be_pasted_as_the_portal_gives_it(run, provider, ending, path):
    assert run(AZURE, 1, "--api-base", provider.root + ending).status == 0
    assert provider.calls[0].path == path


@pytest.mark.parametrize(
    ("ending", "said"), [("/openai/deployments/other", "deployment other"), ("?api-version=1&api-key=k", "?query")]
)
def test_an_address_with_another_deployment_or_a_key_is_refused(run, provider, ending, said):
    assert said in run(AZURE, 1, "--api-base", provider.root + ending).err
    assert provider.calls == []


@pytest.mark.parametrize("model", [VERTEX, CLAUDE_AT_VERTEX])
def test_vertex_is_called_at_the_project_and_location_with_googles_sign_in(run, provider, model):
    assert run(model).records[0]["outputs"] == PASS
    (call,) = provider.calls
    assert f"/projects/ours-{provider.server_port}/locations/europe-west4/publishers/" in call.path
    assert call.headers["authorization"] == "Bearer a-token-from-the-mock"


def test_bedrock_signs_with_aws_credentials_where_there_is_no_key(run, provider, monkeypatch):
    monkeypatch.delenv("AWS_BEARER_TOKEN_BEDROCK")
    assert "Sign in with the AWS CLI" in run(BEDROCK, 30).err
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "an-id-for-the-mock")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "a-secret-for-the-mock")
    assert run(BEDROCK).status == 0
    assert "/eu-west-1/bedrock/aws4_request" in provider.calls[0].headers["authorization"]


@pytest.mark.parametrize("is_expired", [False, True])
def test_without_googles_sign_in_the_job_stops_with_the_fix(run, provider, tmp_path, is_expired):
    provider.sign_in = 400, {"error": "invalid_grant", "error_description": "Expired."}
    if not is_expired:
        (tmp_path / "account.json").unlink()
    outcome = run(VERTEX, 30, "--concurrency", "1")
    assert (outcome.status, "gcloud auth" in outcome.err, "30 not run" in outcome.err) == (1, True, True)


@pytest.mark.parametrize(("model", "mark"), [(BEDROCK, "cachePoint"), (CLAUDE_AT_VERTEX, "cache_control")])
def test_claude_is_cached_in_the_clouds_too(run, provider, model, mark):
    provider.answer = lambda call: Completion(json.dumps(PASS), tokens=(3_500, 0), cached=(3_000, 0))
    outcome = run(model, 1, "--price", "1,1", spec=spec_of("Be strict.\n" * 1_000 + "{{ answer }}", {"label": LABEL}))
    assert mark in json.dumps(provider.calls[0].body)
    assert outcome.records[0]["cost"] == pytest.approx(800e-6)


def aws(status, message):
    return Status(status, body={"message": message})


def error(status, message, **parts):
    return Status(status, body={"error": {"code": status, "message": message, **parts}})


def google(reason):
    return error(403, "No.", details=[{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": reason}])


FINAL = [
    (AZURE, error(404, "No such deployment.", code="DeploymentNotFound"), "deployment's name"),
    (AZURE, error(400, "API version not supported", code="BadRequest"), "API version"),
    (AZURE, error(400, "It doesn't work with this model.", code="OperationNotSupported"), "deployment's name"),
    (AZURE, error(401, "Invalid subscription key."), "AZURE_API_KEY"),
    (AZURE, error(403, "Keys are disabled.", code="AuthenticationTypeDisabled"), "must allow keys"),
    (BEDROCK, aws(400, "The provided model identifier is invalid."), "Check its ID"),
    (BEDROCK, aws(400, "Invocation of model ID x with on-demand throughput isn’t supported."), "inference profile"),
    (BEDROCK, aws(429, "Too many tokens per day, please wait before trying again."), "is used up"),
    (BEDROCK, aws(403, "The security token included in the request is expired"), "Sign in"),
    (BEDROCK, Status(403, body={"Message": "User: arn:x is not authorized to perform: y"}), "InvokeModel"),
    (VERTEX, error(404, "Publisher Model `x` was not found."), "location global"),
    (CLAUDE_AT_VERTEX, error(400, "Publisher Model `x` is not servable in region europe-west4."), "location global"),
    (VERTEX, google("SERVICE_DISABLED"), "Vertex AI API"),
    (VERTEX, google("BILLING_DISABLED"), "billing"),
    (CLAUDE_AT_VERTEX, google("IAM_PERMISSION_DENIED"), "roles/aiplatform.user"),
]


@pytest.mark.parametrize(("model", "answer", "fix"), FINAL)
def test_a_final_error_stops_the_job_at_once_with_the_fix(run, provider, model, answer, fix):
    provider.answer = lambda call: answer
    outcome = run(model, 30, "--concurrency", "1")
    assert (outcome.status, len(provider.calls)) == (1, 1)
    assert fix in outcome.err


def test_a_minutes_quota_at_bedrock_is_waited_out(run, provider):
    provider.answer = lambda call: PASS if provider.calls[1:] else aws(429, "Too many tokens, please wait.")
    assert (run(BEDROCK).status, len(provider.calls)) == (0, 2)


def test_a_deployment_with_its_own_name_is_sent_the_effort(run, provider):
    outcome = run(AZURE, 1, "--reasoning-effort", "low")
    assert (provider.calls[0].body["reasoning_effort"], outcome.records[0]["notes"]) == ("low", [])


@pytest.mark.parametrize("model", ["openai/gpt-6-luna", "anthropic/claude-haiku-5-5", BEDROCK, VERTEX])
def test_an_option_that_litellm_drops_is_not_blamed_on_the_provider(run, provider, model):
    outcome = run(model)
    assert (len(provider.calls), "provider" in outcome.err + outcome.out) == (1, False)
    assert 'litellm sends this model no "temperature"' in outcome.err


OFFERED = [f"{route}/{name}" for route in ROUTES if route != "local" for name in offered_models(route)]


@pytest.mark.parametrize("model", OFFERED)
def test_each_effort_on_offer_reaches_the_model_as_itself(address_of, provider, model):
    efforts = catalog.reasoning_efforts(ModelSettings(model))
    assert {"low", "high"} <= set(efforts)
    for effort in efforts:
        judge = CustomJudge(
            prompt_spec=SIMPLE, model=model, api_base=address_of(model), temperature=None, reasoning_effort=effort
        )
        assert judge.score({"answer": "a"})[0].error_message is None
        wire = json.dumps(provider.calls[-1].body).lower()
        assert f'"{effort}"' in wire or (effort == "none" and '"disabled"' in wire), effort


def test_every_example_is_a_model_that_is_listed_and_not_retiring():
    assert {model.partition("/")[0] for model in OFFERED} == {"openai", "anthropic", "gemini", "bedrock", "vertex_ai"}
    for settings in map(ModelSettings, [*OFFERED, ROUTES[OTHER].example]):
        assert (bool(catalog.listed_price(settings)), catalog.retirement_warning(settings)) == (True, None), settings
    assert catalog.reasoning_efforts(ModelSettings("openai/gpt-4.1")) == ()
