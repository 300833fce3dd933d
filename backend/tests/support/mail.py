"""A real IMAP server and a real SMTP server on loopback. `python -m tests.support.mail FOLDER` runs both."""

import grp
import imaplib
import os
import pwd
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import time
from base64 import b64decode
from contextlib import contextmanager
from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path
from uuid import uuid4

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.services import Service, free_port, program

ADDRESS = "help@example.com"
PASSWORD = "plainwords"
CUSTOMER = "Dana Whitfield <dana@customer.example>"


class Dovecot(Service):
    """Every user name has a mailbox of its own. `port` is plain and `tls_port` starts with TLS."""

    def __init__(self):
        super().__init__()
        self.tls_port = free_port()
        self.certificate, self.key = self.folder / "certificate.pem", self.folder / "key.pem"
        options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
        options += " -addext subjectAltName=IP:127.0.0.1"
        files = ["-out", self.certificate, "-keyout", self.key]
        subprocess.run([program("openssl"), *options.split(), *files], check=True, capture_output=True)
        # Dovecot refuses to read mail as root.
        user = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        group = grp.getgrgid(user.pw_gid).gr_name
        shutil.chown(self.folder, user.pw_name)
        self.folder.chmod(0o755)
        (self.folder / "dovecot.conf").write_text(f"""
            base_dir = {self.folder}/run
            state_dir = {self.folder}/state
            log_path = /dev/stderr
            protocols = imap
            listen = 127.0.0.1
            default_internal_user = {user.pw_name}
            default_internal_group = {group}
            default_login_user = {user.pw_name}
            first_valid_uid = 1
            mail_location = maildir:{self.folder}/mail/%u
            mail_fsync = never
            ssl_cert = <{self.certificate}
            ssl_key = <{self.key}
            auth_mechanisms = plain xoauth2
            auth_failure_delay = 0
            passdb {{
              driver = static
              args = password={PASSWORD}
            }}
            userdb {{
              driver = static
              args = uid={user.pw_uid} gid={user.pw_gid}
            }}
            service anvil {{
              chroot =
              unix_listener anvil-auth-penalty {{
                mode = 0
              }}
            }}
            service imap-login {{
              chroot =
              service_count = 0
              inet_listener imap {{
                port = {self.port}
              }}
              inet_listener imaps {{
                port = {self.tls_port}
              }}
            }}
        """)

    def command(self):
        return [program("dovecot"), "-F", "-c", self.folder / "dovecot.conf"]

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Smtp:
    """Keeps what it is given. `faults` says what to do with the next mails in place of acknowledging them."""

    def __init__(self, tls_of=None):
        self.port = free_port()
        self.received = []
        self.faults = []
        self.on_mail = lambda mail: None
        self._options = {}
        if tls_of:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(tls_of.certificate, tls_of.key)
            self._options = {"ssl_context": context, "auth_require_tls": False, "authenticator": self._knows}

    def __enter__(self):
        self._controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="test", ready_timeout=60, **self._options
        )
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()

    @contextmanager
    def stopped(self):
        self.__exit__()
        try:
            yield
        finally:
            self.__enter__()

    def _knows(self, _server, _session, _envelope, _mechanism, login):
        return AuthResult(success=login.password.decode() == PASSWORD, handled=False)

    async def auth_XOAUTH2(self, _server, arguments):  # noqa: N802
        return AuthResult(success=f"auth=Bearer {PASSWORD}\1" in b64decode(arguments[1]).decode(), handled=False)

    async def handle_DATA(self, server, _session, envelope):  # noqa: N802
        fault = self.faults.pop(0) if self.faults else None
        if fault not in (None, "hang up"):
            return fault
        mail = message_from_bytes(envelope.content, policy=policy.default)
        mail.recipients = envelope.rcpt_tos
        self.received.append(mail)
        self.on_mail(mail)
        if fault:
            server.transport.abort()
        return "250 OK"


class Postbox:
    """One team's mailbox, seen from outside the product."""

    def __init__(self, dovecot, smtp):
        self.dovecot, self.smtp, self.user = dovecot, smtp, uuid4().hex

    def declaration(self, extra=""):
        return f"""
            [desk]
            kind = "mailbox"
            workspace = "default"
            address = "{ADDRESS}"
            imap_url = "imaps://{self.user}@127.0.0.1:{self.dovecot.tls_port}/INBOX"
            smtp_url = "smtp://127.0.0.1:{self.smtp.port}"
            password = "{PASSWORD}"
            ca_file = "{self.dovecot.certificate}"
            {extra}
        """

    @contextmanager
    def imap(self):
        with imaplib.IMAP4("127.0.0.1", self.dovecot.port) as imap:
            imap.login(self.user, PASSWORD)
            yield imap

    def put(self, *mails, folder="INBOX", at=None):
        with self.imap() as imap:
            imap.create(folder)
            for mail in mails:
                assert imap.append(folder, None, at, mail if isinstance(mail, bytes) else bytes(mail))[0] == "OK"

    def fetch(self, folder, what):
        with self.imap() as imap:
            imap.select(folder, readonly=True)
            return imap.fetch("1:*", what)[1]

    def count_anew(self):
        """What a restore from a backup does: the same mail under another UIDVALIDITY."""
        for index in (self.dovecot.folder / "mail" / self.user).glob("dovecot*"):
            if "uidvalidity" not in index.name:
                index.unlink()


def mail(body, subject="Help", sender=CUSTOMER, **headers):
    message = EmailMessage()
    for name, value in {
        "From": sender,
        "Subject": subject,
        "Message-ID": f"<{uuid4().hex}@customer.example>",
        **headers,
    }.items():
        message[name.replace("_", "-")] = value
    message.set_content(body)
    return message


if __name__ == "__main__":
    # A browser test drops `arriving-*.eml` in the folder, and finds `sent-*.eml` there.
    folder = Path(sys.argv[1])
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Dovecot() as dovecot, Smtp() as smtp:
        postbox = Postbox(dovecot, smtp)
        smtp.on_mail = lambda sent: (folder / f"sent-{len(smtp.received)}.eml").write_bytes(bytes(sent))
        (folder / "channels.toml").write_text(postbox.declaration("poll_seconds = 1\nsince = 2020-01-01"))
        print("ready", flush=True)
        while True:
            for arriving in sorted(folder.glob("arriving-*.eml")):
                postbox.put(arriving.read_bytes())
                arriving.unlink()
            time.sleep(0.2)
