"""Two things that JupyterHub leaves running: a login with an old password, and a busy server."""

import hashlib
import json
import secrets
from datetime import timedelta
from pathlib import Path
from typing import Any

from jupyterhub import orm
from jupyterhub.user import User
from jupyterhub.utils import utcnow
from traitlets import Float, Instance
from traitlets.config import LoggingConfigurable


class Upkeep(LoggingConfigurable):
    """Its parent is the hub."""

    server_hours = Float(8, help="A server is stopped this long after it starts.", config=True)
    record = Instance(Path, help="A file with a digest of each password, as it was last seen.")

    async def sweep(self) -> None:
        hub: Any = self.parent
        await self.end_old_logins()
        earliest = utcnow(with_tz=False) - timedelta(hours=self.server_hours)
        for user in list(hub.users.values()):
            if user.running and user.spawner.orm_spawner.started < earliest:
                self.log.info("Stopping the server of %s, whose time is up.", user.name)
                await stop_server(user)

    async def end_old_logins(self, *also_note: str) -> None:
        """Whoever has a new password loses their cookies, their tokens and their server."""
        hub: Any = self.parent
        seen = json.loads(self.record.read_text()) if self.record.exists() else {}
        digests, users = password_digests(), hub.db.query(orm.User).all()
        now = {name: digests.get(name) for name in [*(user.name for user in users), *also_note]}
        changed = [user for user in users if seen.get(user.name, now[user.name]) != now[user.name]]
        for user in changed:
            self.log.info("Ending the logins of %s, whose password has changed.", user.name)
            user.cookie_id = secrets.token_hex()
            for token in [*user.api_tokens, *user.oauth_codes]:
                hub.db.delete(token)
        hub.db.commit()
        if seen | now != seen:
            (draft := self.record.with_suffix(".draft")).write_text(json.dumps(seen | now))
            draft.replace(self.record)
        for user in changed:
            await stop_server(hub.users[user])


def password_digests() -> dict[str, str]:
    entries = (line.split(":") for line in Path("/etc/shadow").read_text().splitlines())
    return {name: hashlib.sha256(str(rest[:1]).encode()).hexdigest() for name, *rest in entries}


async def stop_server(user: User) -> None:
    if (spawner := user.spawner).active:
        await spawner.stop()
        await spawner.poll_and_notify()  # the hub then tidies up, as after any exit
