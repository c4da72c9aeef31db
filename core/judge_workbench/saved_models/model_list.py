"""Keeps the list that a model is chosen from: those saved on this machine, and the one in use."""

from dataclasses import replace

from ..drafts.draft import Draft
from ..models.clouds import litellm_arguments
from ..models.keys import providers_with_key
from ..models.request import ModelSettings
from ..workspace import Workspace
from .model_choice import ModelChoice, chosen_model, put_choice, put_saved_models, saved_models

NEW = "new"  # the role of the model that is being added


def listed_models(workspace: Workspace, draft: Draft | None) -> list[ModelChoice]:
    """List the saved models and the one in use, since a setup may name a model that this machine has not saved."""
    judge = chosen_model(workspace, "judge", draft)
    choices = {choice.identity: choice for choice in (*saved_models(workspace), judge) if choice.full_name}
    return [choice.spending_like(judge) for choice in choices.values()]


def titles_of(choices: list[ModelChoice]) -> list[str]:
    """Return each model's name, with whatever tells it from another of that name."""

    def title(choice: ModelChoice) -> str:
        namesakes = [other for other in choices if other.full_name == choice.full_name]
        parts = ("temperature", "max_tokens", "reasoning_effort")
        differing = [part for part in parts if len({getattr(other, part) for other in namesakes}) > 1]
        values = {part: getattr(choice, part) for part in differing}
        told = [f"{part.replace('_', ' ')} {value}" for part, value in values.items() if value is not None]
        return ", ".join([str(choice.full_name), *told])

    return list(map(title, choices))


def listed_as(workspace: Workspace, draft: Draft | None, settings: ModelSettings) -> ModelChoice | None:
    """Return the model in the list that has these settings, such as a job's."""
    complete = (choice for choice in listed_models(workspace, draft) if choice.is_complete)
    return next((choice for choice in complete if choice.settings().to_store() == settings.to_store()), None)


def choose_model(workspace: Workspace, role: str, draft: Draft | None, choice: ModelChoice) -> None:
    """Choose a role's model. The last stays listed. A writer needs its own temperature, and room for a long reply."""
    with workspace.transaction():
        judge = chosen_model(workspace, "judge", draft)
        put_saved_models(workspace, [*listed_models(workspace, draft), choice])
        chosen = choice.spending_like(judge) if role == "judge" else replace(choice, temperature=None, max_tokens=None)
        put_choice(workspace, role, draft, chosen)


def begin_new_model(workspace: Workspace) -> None:
    put_choice(workspace, NEW, None, ModelChoice().on_route(next(iter(providers_with_key()), None)))


def add_new_model(workspace: Workspace, draft: Draft | None) -> None:
    """Save the model that is being added, and make it the judge."""
    choice = chosen_model(workspace, NEW)
    settings = choice.settings()  # this and the next raise what is missing
    litellm_arguments(settings.route, settings.name, settings.api_base)
    choose_model(workspace, "judge", draft, choice)


def remove_model(workspace: Workspace, draft: Draft | None) -> None:
    """Remove the model in use from the list. No other takes its place unasked, since it may cost more."""
    with workspace.transaction():
        judge = chosen_model(workspace, "judge", draft)
        rest = [choice for choice in saved_models(workspace) if choice.identity != judge.identity]
        put_saved_models(workspace, rest)
        put_choice(workspace, "judge", draft, ModelChoice().spending_like(judge))
