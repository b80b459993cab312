"""A character's colour, emblem, player and notes, as fields of the builder."""

from fightcard.core.models import checked
from fightcard.errors import Refusal
from fightcard.formats.records import Details
from fightcard_web.shell.form import Form

FOLD = "fold.details"


def details_values(details: Details) -> dict[str, str]:
    return {f"details.{key}": value or "" for key, value in details}


def required_details(form: Form) -> Details:
    typed = {key: form.text(f"details.{key}").strip() for key in Details.model_fields}
    try:
        return checked(Details, {key: text for key, text in typed.items() if text})
    except Refusal as refusal:
        form.values[FOLD] = "1"
        raise Refusal(str(refusal), f"details.{refusal.field}") from None
