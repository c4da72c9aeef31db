"""Gives each job its prompt's digest and the prompts that it descends from. Earlier jobs descend from each other."""

import json

from sqlite_utils import Database

from .recipes import digest

_MOST_ANCESTORS = 100


def migrate(db: Database) -> None:
    db.execute("ALTER TABLE jobs ADD COLUMN prompt TEXT NOT NULL DEFAULT ''")
    db.execute("ALTER TABLE jobs ADD COLUMN ancestors TEXT NOT NULL DEFAULT '[]'")
    db.execute("CREATE INDEX jobs_by_prompt ON jobs (spec_id, prompt)")
    known: dict[tuple[str, str], list[str]] = {}
    newest: dict[str, list[str]] = {}  # what each spec's last job hands down
    for job_id, spec_id in db.execute("SELECT id, spec_id FROM jobs ORDER BY id").fetchall():
        prompt = digest(db.execute("SELECT spec FROM jobs WHERE id = ?", [job_id]).fetchone()[0], 16)
        ancestors = known.setdefault((spec_id, prompt), newest.get(spec_id, []))
        db.execute("UPDATE jobs SET prompt = ?, ancestors = ? WHERE id = ?", [prompt, json.dumps(ancestors), job_id])
        if spec_id:
            newest[spec_id] = [*ancestors, prompt][-_MOST_ANCESTORS:]
    for spec_id, ancestors in newest.items():
        db.execute(
            "UPDATE steps SET document = json_set(document, '$.ancestors', json(?1)) "
            "WHERE spec_id = ?2 AND number = (SELECT step FROM specs WHERE id = ?2)",
            [json.dumps(ancestors), spec_id],
        )
