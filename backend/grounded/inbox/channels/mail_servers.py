"""Signed-in connections to a mailbox's IMAP and SMTP servers."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from urllib.parse import unquote, urlsplit

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError, LoginError

from grounded.core.errors import UnavailableError
from grounded.inbox.channels.specs import MailboxSpec
from grounded.platform.http.origins import is_loopback
from grounded.platform.oauth import Tokens

TIMEOUT_SECONDS = 20
SUBMISSION_PORT = 587


class MailServers:
    """Beyond loopback, a connection that does not start with TLS must agree to STARTTLS."""

    def __init__(self, spec: MailboxSpec) -> None:
        self._spec = spec
        self._password = spec.password.get_secret_value() if spec.password else ""
        self._tokens = Tokens(spec.oauth.token_url, spec.oauth.form()) if spec.oauth else None

    @contextmanager
    def imap(self) -> Iterator[IMAPClient]:
        url = urlsplit(self._spec.imap_url or "")
        host, user = url.hostname or "", unquote(url.username or self._spec.address)
        try:
            client = IMAPClient(
                host, url.port, ssl=url.scheme == "imaps", ssl_context=self._tls, timeout=TIMEOUT_SECONDS
            )
            client.normalise_times = False
            try:
                if url.scheme == "imap" and not is_loopback(host):
                    client.starttls(self._tls)
                if self._tokens:
                    client.oauth2_login(user, self._tokens.current())
                else:
                    client.login(user, self._password)
                yield client
            finally:
                with suppress(OSError):
                    client.shutdown()
        except LoginError as error:
            raise self._refusal("IMAP", host, user) from error
        except (IMAPClientError, OSError, UnicodeError) as error:
            raise UnavailableError(f"The IMAP server {host} cannot be used: {error}") from error

    @contextmanager
    def smtp(self) -> Iterator[smtplib.SMTP]:
        url = urlsplit(self._spec.smtp_url)
        host = url.hostname or ""
        user = unquote(url.username or urlsplit(self._spec.imap_url or "").username or self._spec.address)
        # Left to itself the library looks this machine's name up, which can take seconds.
        name = self._spec.address.rpartition("@")[2]
        try:
            with closing(
                smtplib.SMTP_SSL(host, url.port or 0, name, timeout=TIMEOUT_SECONDS, context=self._tls)
                if url.scheme == "smtps"
                else smtplib.SMTP(host, url.port or SUBMISSION_PORT, name, timeout=TIMEOUT_SECONDS)
            ) as client:
                client.ehlo_or_helo_if_needed()
                if url.scheme == "smtp" and not is_loopback(host):
                    client.starttls(context=self._tls)
                    client.ehlo()
                if url.username or url.scheme == "smtps" or not is_loopback(host):
                    self._sign_in(client, user)
                yield client
                with suppress(OSError):
                    client.quit()
        except smtplib.SMTPAuthenticationError as error:
            raise self._refusal("SMTP", host, user) from error
        except (OSError, UnicodeError) as error:
            raise UnavailableError(f"The SMTP server {host} cannot be used: {error}") from error

    def _sign_in(self, client: smtplib.SMTP, user: str) -> None:
        if self._tokens:
            proof = f"user={user}\1auth=Bearer {self._tokens.current()}\1\1"
            client.auth("XOAUTH2", lambda challenge=None: "" if challenge else proof)
        else:
            client.login(user, self._password)

    def _refusal(self, protocol: str, host: str, user: str) -> UnavailableError:
        if self._tokens:
            self._tokens.forget()
        return UnavailableError(
            f"The {protocol} server {host} refused the {'token' if self._tokens else 'password'} of {user}."
        )

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=self._spec.ca_file)
