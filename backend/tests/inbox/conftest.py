import pytest

from tests.support.inbox import inbox_settings, open_inbox
from tests.support.mail import Dovecot, Postbox, Smtp
from tests.support.zendesk import ZendeskStandIn


@pytest.fixture(scope="session")
def dovecot():
    with Dovecot() as server:
        yield server


@pytest.fixture
def smtp():
    with Smtp() as server:
        yield server


@pytest.fixture
def postbox(dovecot, smtp):
    return Postbox(dovecot, smtp)


@pytest.fixture
def zendesk():
    with ZendeskStandIn() as server:
        yield server


@pytest.fixture
def mail_desk(tmp_path, postbox):
    with open_inbox(inbox_settings(tmp_path, postbox.declaration())) as desk:
        desk.poll()
        yield desk
