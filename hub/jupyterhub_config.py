"""JupyterHub for a class on one Linux machine. docs/hub.md says how to install and start it."""

import os
import sys
from pathlib import Path
from typing import Any

from jupyterhub.app import JupyterHub
from jupyterhub.spawner import Spawner
from tornado.ioloop import PeriodicCallback
from tornado.web import HTTPError

HERE = Path(__file__).resolve().parent
STATE = HERE / "state"  # the database and the secret that signs cookies
START_TIME = 300  # seconds for a server to start, when a whole class logs in at once
IDLE_TIME = 1800  # seconds before an unused kernel, and then its server, gives back its memory
SWEEP_TIME = 10  # seconds between looks for changed passwords, and for servers whose time is up

sys.path.append(str(HERE))
from upkeep import Upkeep  # noqa: E402


def require_membership(spawner: Spawner) -> None:
    """A cookie or a token outlives its owner's place in the group, so ask again at each start."""
    if not spawner.authenticator.check_allowed(spawner.user.name):
        raise HTTPError(403, "This account is no longer in the class. Ask your teacher.")


def upkeep() -> Upkeep:
    return Upkeep(parent=JupyterHub.instance(), record=STATE / "passwords.json")


async def before_login(_authenticator: Any, _handler: Any, login: dict[str, Any]) -> dict[str, Any]:
    """Take note of a new password now, or the next sweep would end this login too."""
    await upkeep().end_old_logins(login["name"])
    return login


c = get_config()  # type: ignore[name-defined]  # noqa: F821

# The members of one group log in with their system passwords. Nobody else does.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"knn-students"}
c.PAMAuthenticator.allow_existing_users = False
c.PAMAuthenticator.pam_normalize_username = True  # Student01 is not student01
c.PAMAuthenticator.delete_invalid_users = True  # forget an account that has been deleted
c.Spawner.pre_spawn_hook = require_membership
c.PAMAuthenticator.post_auth_hook = before_login
PeriodicCallback(lambda: upkeep().sweep(), 1000 * SWEEP_TIME).start()

# Only the first of these is ever to be changed, with --ip, and only together with HTTPS.
c.JupyterHub.ip = "127.0.0.1"
c.JupyterHub.hub_ip = "127.0.0.1"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:8001"
c.Spawner.ip = "127.0.0.1"

# Debian's build of the proxy. A Node.js from elsewhere has to be told where its modules are.
os.environ.setdefault("NODE_PATH", "/usr/share/nodejs")
c.ConfigurableHTTPProxy.command = ["/usr/bin/configurable-http-proxy"]

STATE.mkdir(exist_ok=True)
STATE.chmod(0o700)
c.JupyterHub.db_url = f"sqlite:///{STATE / 'jupyterhub.sqlite'}"
c.JupyterHub.cookie_secret_file = str(STATE / "cookie_secret")
c.ConfigurableHTTPProxy.pid_file = str(STATE / "proxy.pid")

# Each server is a process of its student's own account.
c.JupyterHub.spawner_class = "localprocess"
c.Spawner.cmd = [sys.executable, "-I", str(HERE / "start_server.py")]
c.Spawner.args = [
    # Unencrypted, a kernel's code and outputs go to any local account that connects to its port.
    "--MappingKernelManager.transport_encryption=required",
    f"--MappingKernelManager.kernel_info_timeout={START_TIME}",
    f"--MappingKernelManager.cull_idle_timeout={IDLE_TIME}",
    "--MappingKernelManager.cull_connected=True",
    f"--ServerApp.shutdown_no_activity_timeout={IDLE_TIME}",
    "--LabApp.extension_manager=readonly",
]
c.Spawner.disable_user_config = True
c.Spawner.http_timeout = START_TIME
c.Spawner.env_keep = ["LANG", "LC_ALL"]
c.Spawner.environment = {
    "PATH": f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin",
    "OMP_NUM_THREADS": "1",  # the class fills the cores, so no library needs threads of its own
    "OPENBLAS_NUM_THREADS": "1",
}
