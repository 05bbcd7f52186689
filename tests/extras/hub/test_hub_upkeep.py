"""What a teacher does with a hub: install it, change the class, update it and turn on HTTPS."""

import grp
import pwd
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from hub_client import Client
from hub_driver import ROOT, run, temporary_hub, wait_until

from knn_teach.cli import lessons


def test_only_the_groups_members_are_admitted(hub, enter):
    account = hub.add_account("late", listed=False)
    with pytest.raises(requests.HTTPError, match="403"):
        enter(account)

    run("gpasswd", "--add", account.name, hub.group)
    client = enter(account)
    client.stop_server()

    run("gpasswd", "--delete", account.name, hub.group)
    with pytest.raises(requests.HTTPError, match="403"):
        Client(hub.url, account).log_in()
    with_old_token = client.request("POST", f"/hub/api/users/{account.name}/server")
    assert with_old_token.status_code == 403 and "no longer in the class" in with_old_token.text
    assert account.processes() == []


@pytest.mark.parametrize("while_stopped", [False, True])
def test_a_new_password_ends_the_old_logins(hub, enter, while_stopped):
    account = hub.add_account(f"reset{while_stopped:d}")
    old, bystander = enter(account), enter(hub.add_account(f"other{while_stopped:d}"))
    cookies = old.session.cookies.copy()

    def is_in():
        by_cookie = requests.get(f"{hub.url}/hub/home", cookies=cookies, allow_redirects=False)
        return [by_cookie.status_code == 200, old.request("GET", "/hub/api/user").ok]

    assert is_in() == [True, True]
    if while_stopped:
        hub.stop()
    account.password = "a new one, of some length"
    run("chpasswd", stdin=f"{account.name}:{account.password}")
    if while_stopped:
        hub.start()
    else:
        wait_until(lambda: not account.processes(), "the server to stop")
    new = enter(account)
    assert is_in() == [False, False]
    assert new.api("GET", f"{new.server}/api/contents") and bystander.api("GET", "/hub/api/user")
    assert hub.log.read_text().count(f"Ending the logins of {account.name},") == 1


def test_a_busy_server_is_stopped_when_its_time_is_up(hub, enter):
    hub.stop()
    try:
        hub.start("--Upkeep.server_hours=0.03")  # time to start a kernel on a busy machine
        client = enter(account := hub.add_account("looper"))
        with ThreadPoolExecutor() as waiting, client.kernel() as kernel:
            waiting.submit(kernel.run, f"open('{account.home}/started', 'w')\nwhile True: pass")
            wait_until(lambda: not account.processes(), "the server and its kernel to stop")
        assert (account.home / "started").exists()
        wait_until(lambda: not client.api("GET", "/hub/api/user")["servers"], "the hub to notice")
        client.start_server()
    finally:
        hub.stop()
        hub.start()


def test_a_copy_gets_what_it_lacks_and_is_never_overwritten(hub, enter):
    account = hub.add_account("keeper")
    client = enter(account)
    copies = [account.home / "knn-lessons" / path.name for path in lessons.LESSONS]
    assert [path.read_bytes() for path in copies] == [path.read_bytes() for path in lessons.LESSONS]
    client.stop_server()
    edited, lacking, *_ = copies
    edited.write_text("not even a notebook")
    lacking.unlink()

    hub.stop()
    hub.install()  # as for an update
    hub.start()
    enter(account)
    assert edited.read_text() == "not even a notebook"
    assert lacking.read_bytes() == lessons.LESSONS[1].read_bytes()
    assert {path.stat().st_uid for path in [edited.parent, *copies]} == {account.uid}


def test_a_link_gives_a_student_none_of_roots_rights(hub, enter):
    account, roots = hub.add_account("linker"), hub.folder / "roots"
    roots.mkdir(0o755)
    run("runuser", "-u", account.name, "--", "ln", "-s", roots, account.home / "knn-lessons")
    with pytest.raises((RuntimeError, requests.HTTPError), match="Spawn failed|500 Server Error"):
        enter(account)
    assert list(roots.iterdir()) == []
    assert f"cannot prepare the lessons in {account.home}: [Errno 13]" in hub.log.read_text()


def test_https(hub, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    subject = "-subj /CN=hub -addext subjectAltName=IP:127.0.0.1"
    run(*f"openssl req -x509 -noenc {subject}".split(), "-keyout", key, "-out", certificate)
    hub.stop()
    try:
        hub.start(f"--ssl-key={key}", f"--ssl-cert={certificate}")
        client = Client(f"https://127.0.0.1:{hub.port}", hub.add_account("secure"))
        client.session.verify = str(certificate)
        client.log_in()
        client.start_server()
        assert client.api("GET", f"{client.server}/api/contents")["content"]
        with pytest.raises(requests.ConnectionError):
            Client(hub.url, client.account).log_in()
    finally:
        hub.stop()
        hub.start()


@pytest.mark.parametrize(
    ("folder", "error"),
    [("closed/hub", "Students cannot reach"), ("used", "exists and is not a hub")],
)
def test_the_installer_refuses_a_bad_folder(may_create_accounts, folder, error):
    with temporary_hub() as hub:
        (hub.folder / "closed").mkdir(0o700)
        (hub.folder / "used").mkdir()
        with pytest.raises(RuntimeError, match=error):
            run("bash", ROOT / "hub/install.sh", hub.folder / folder)
        assert list(hub.folder.glob("*/*")) == []


def test_a_failure_leaves_no_account_home_or_process(may_create_accounts):
    with pytest.raises(ZeroDivisionError), temporary_hub() as hub:
        account = hub.add_account("left")
        process = subprocess.Popen(["sleep", "600"], user=account.uid, cwd="/")
        wait_until(account.processes, "the process to start")
        raise ZeroDivisionError
    assert process.wait(60) < 0 and not account.home.exists()
    names = [each[0] for each in [*pwd.getpwall(), *grp.getgrall()]]
    assert [name for name in names if name.startswith(hub.group)] == []
