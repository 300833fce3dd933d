import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grounded.core.redaction.masks import mask_json, mask_private, mask_secrets

# Put together here, so that secret scanners do not take this file for a leak.
JWT = "eyJhbGciOiJIUzI1NiJ9" + ".eyJzdWIiOiIxMjM0NTY3ODkwIn0" + ".dBjftJeZ4CVPmB92K27uhbUJU1p1r_wW1gFWFOEjXk"
KEY_BODY = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC\nBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj"
KEY_START = "-----BEGIN RSA " + "PRIVATE KEY-----"
RANDOM = "9fK2mQ7xL4pZ8vB1nC6tY3wR"
TRACE = "771a43a4192642f0b136d5159a501700"

SECRETS = [
    ("The password remains, as ever, toor1234.", "The password remains, as ever, [secret]."),
    ("The router's password label shows 8F3KD92LQP.", "The router's password label shows [secret]."),
    ('He chose the password "let me in" again.', 'He chose the password "[secret]" again.'),
    ("The PIN I was sent is 7734.", "The PIN I was sent is [secret]."),
    ("My backup code is 8841 2290.", "My backup code is [secret]."),
    ("The activation code on the box is W8N4R-2TQ7K-9BXM3.", "The activation code on the box is [secret]."),
    ("password=hunter2", "password=[secret]"),
    ("I set password=swordfish, and it failed.", "I set password=[secret], and it failed."),
    ("password=p@ss&w0rd;x!", "password=[secret]"),
    ("password = swordfish", "password = [secret]"),
    ("/cb?access_token=abc123&state=ok", "/cb?access_token=[secret]&state=ok"),
    ("Server=db;Pwd=letmein;Database=shop", "Server=db;Pwd=[secret];Database=shop"),
    ("SENTRY_DSN=https://abc123@o1.example.com/42 fails", "SENTRY_DSN=[secret] fails"),
    ("export AWS_SECRET_ACCESS_KEY=wJalr/K7MDENG+bPx", "export AWS_SECRET_ACCESS_KEY=[secret]"),
    ("PASSWORD='a b' secret_key_base=abc", "PASSWORD='[secret]' secret_key_base=[secret]"),
    ("password=!!@@##$$", "password=[secret]"),
    ("next=%3Fpassword%3Dhunter2%26page%3D2", "next=%3Fpassword%3D[secret]%26page%3D2"),
    ("The password I used was Tr0ub4dor.", "The password I used was [secret]."),
    ("The password for my account is hunter2", "The password for my account is [secret]"),
    ("My new password (hunter2) fails", "My new password ([secret]) fails"),
    ("DB_PASS=letmein", "DB_PASS=[secret]"),
    ('{"token": "abc def", "plan": "Team"}', '{"token": "[secret]", "plan": "Team"}'),
    ('{"password":"a\\"b c"}', '{"password":"[secret]"}'),
    ('{\\"token\\":\\"abcdef\\"}', '{\\"token\\":\\"[secret]\\"}'),
    ('{"pin": 4821}', '{"pin": [secret]}'),
    ('{"token": "cut-off-her', '{"token": "[secret]'),
    ("{'apiKey' => 'letmein'}", "{'apiKey' => '[secret]'}"),
    ("init({ dsn: 'https://k@example.com/1' })", "init({ dsn: '[secret]' })"),
    ("<password>letmein</password>", "<password>[secret]</password>"),
    ("User: sam\r\nPassword: swordfish\r\nThanks", "User: sam\r\nPassword: [secret]\r\nThanks"),
    ("X-Api-Key: abcdef", "X-Api-Key: [secret]"),
    ("Login fails, password: hunter2 as before", "Login fails, password: [secret] as before"),
    ("My password is hunter2. Why?", "My password is [secret]. Why?"),
    ("my password is Sunshine! and it fails", "my password is [secret] and it fails"),
    ('My password is "correct horse battery".', 'My password is "[secret]".'),
    ("I changed my password to Tr0ub4dor&3 today", "I changed my password to [secret] today"),
    ("user sam and password hunter22", "user sam and password [secret]"),
    (f"my API key {RANDOM} fails", "my API key [secret] fails"),
    (f"/maps?key={RANDOM}", "/maps?key=[secret]"),
    ("Authorization: Bearer letmein", "Authorization: Bearer [secret]"),
    ("I send Bearer abc123.def456.", "I send Bearer [secret]."),
    ("Authorization: Basic dXNlcjpwYXNz", "Authorization: Basic [secret]"),
    ("with Basic c2FtOmh1bnRlcjI= it fails", "with Basic [secret] it fails"),
    ("Cookie: sid=abc; theme=dark\nHost: x", "Cookie: [secret]\nHost: x"),
    ("curl -u sam:letmein https://example.com", "curl -u sam:[secret] https://example.com"),
    ("cli --auth-token abc12345 upload", "cli --auth-token [secret] upload"),
    (f"Why is {JWT} refused?", "Why is [secret] refused?"),
    ("postgres://sam:p@ss@db.example.com/shop", "postgres://[secret]@db.example.com/shop"),
    (f"https://{TRACE}@o1.example.com/42", "https://[secret]@o1.example.com/42"),
    (f"ghp_{RANDOM} leaked", "[secret] leaked"),
    (f"sk_live_{RANDOM}", "[secret]"),
    ("AKIA" + "IOSFODNN7EXAMPLE", "[secret]"),
    (f"{KEY_START}\n{KEY_BODY}\n-----END RSA", f"{KEY_START}[secret]-----END RSA"),
    (f"{KEY_START}\n{KEY_BODY}\nIs it valid?", f"{KEY_START}[secret]\nIs it valid?"),
    ("Card 4111 1111 1111 1111 12/27, CVV 123.", "Card [card] 12/27, CVV [secret]."),
    ("5555-5555-5555-4444.", "[card]."),
    ("Order 2041 4111 1111 1111 1111", "Order 2041 [card]"),
    ("card=4242424242424242", "card=[card]"),
    ("カードは4242424242424242です", "カードは[card]です"),
    ("Amex 3782 822463 10005", "Amex [card]"),
    ("4111 1111 11\n11 1111 is mine", "[card] is mine"),
    ("Use 41111111\r\n11111111.", "Use [card]."),
    ("> 4111 1111\n> 1111 1111", "> [card]"),
    ("4111 1111 1111 1111\n5555 5555 5555 4444", "[card]\n[card]"),
    ("/pay?card=4111%201111%201111%201111&x=1", "/pay?card=[card]&x=1"),
    ("I changed my password from hunter2 to Tr0ub4dor.", "I changed my password from [secret] to [secret]."),
    ("The password they mailed, hunter22, fails", "The password they mailed, [secret], fails"),
    ("I tried both hunter22 and hunter23 as the password", "I tried both [secret] and [secret] as the password"),
    ("Das Kennwort ist hunter2", "Das Kennwort ist [secret]"),
    ("The secret is GEZD GNBV GY3T QOJQ now", "The secret is [secret] now"),
    ("AB 12 34 56 C, or NI number AB123456C", "[secret], or NI number [secret]"),
    (f"The token that you made for us, {RANDOM}, fails", "The token that you made for us, [secret], fails"),
    ("I had to reset the password of the till to hunter22", "I had to reset the password of the till to [secret]"),
    ("pw hunter2", "pw [secret]"),
    ("Try olga / Hunter2024 there", "Try olga / [secret] there"),
    ("Olga / s3cret!x", "Olga / [secret]"),
    ("Log in as olga / hunter2", "Log in as olga / [secret]"),
    ("My login is olga/hunter2", "My login is olga/[secret]"),
    ("Neither Tr0ub4dor&3 nor the old one lets me sign in.", "Neither [secret] nor the old one lets me sign in."),
    ("I tried hunter22 or hunter23 at the login", "I tried [secret] or [secret] at the login"),
    (f"ghp_{RANDOM[:5]}\n{RANDOM[5:]} leaked", "[secret] leaked"),
    (f"api_key={RANDOM[:14]}\t{RANDOM[14:]} fails", "api_key=[secret] fails"),
    (f"{JWT[:12]}\n{JWT[12:60]}\n{JWT[60:]} is refused", "[secret] is refused"),
    ("password=hunter2\nERR_4012\nHOST=a1b2", "password=[secret]\nERR_4012\nHOST=a1b2"),
    ("SSN 219-45-6780, or social security no 219456780", "SSN [secret], or social security no [secret]"),
    ("The verification code is 552 019.", "The verification code is [secret]."),
]

CONTACTS = [
    ("Mi teléfono es 612 345 678.", "Mi teléfono es [phone]."),
    ("Can you phone me back? 7735550162", "Can you phone me back? [phone]"),
    ("Write to jane.doe+eu@mail.example.co.uk.", "Write to [email]."),
    ("<josé@example.es>", "<[email]>"),
    ("sean.o'brien@example.ie", "[email]"),
    ("li@163.com", "[email]"),
    ("?user=jane%40example.com&page=2", "?user=[email]&page=2"),
    ("Call +1 (415) 555-0132.", "Call [phone]."),
    ("+44 20 7946 0958", "[phone]"),
    ("0044 20 7946 0958, Tel. 030/12345678", "[phone], Tel. [phone]"),
    ("+4915112345678", "[phone]"),
    ("(415) 555-0132 or 415-555-0132 or 415.555.0132", "[phone] or [phone] or [phone]"),
    ("I am on 07700 900123 or 020 7946 0958", "I am on [phone] or [phone]"),
    ("06 12 34 56 78", "[phone]"),
    ("My phone number is 4155550132.", "My phone number is [phone]."),
    ("call me on 555-0132", "call me on [phone]"),
    ("07700900444", "[phone]"),
    ("+44 20 7946 0958 2026", "[phone] 2026"),
    ("/people/07700900444/orders?to=%2B1%20415%20555%200132", "/people/[phone]/orders?to=[phone]"),
    ("jane.doe\n@example.com", "[email]"),
    ("Pay GB82 WEST 1234 5698 7654 32 by May", "Pay [account] by May"),
    ("sort code 40-47-84, account number 70872490", "sort code [account], account number [account]"),
    ("no9386011117947", "[account]"),
]

ORDINARY = [
    "My password stopped working after the update to Windows11.",
    "The password page is blank in Firefox 128.4.0esr.",
    "I use 1Password to fill the login.",
    "How do I reset my password?",
    "Forgot password: how do I get back in?",
    "My password is expired! The token is invalid, and the password is case-sensitive.",
    "My password is wrong!",
    "The password for my account is rejected. The secret is base64 and the token is SHA256-signed.",
    "You said that you would call on 03/14/2026",
    "The password is 12 characters long and the token is 90-day.",
    "Error: invalid token: expired. Unexpected token '<' at position 0",
    "SyntaxError: Unexpected token: '<'",
    "Invalid token: EMB-2002",
    "Error: Invalid token: expired",
    "Is a Bearer token or Basic authentication better on the Basic plan?",
    "Use bearer OAuth2 tokens",
    "Authorization: Bearer <token>",
    "Does it go in the Authorization: Bearer header?",
    "Event 4676002274784316434 is missing",
    "dsn: process.env.SENTRY_DSN, token=${API_TOKEN}, max_tokens=100, secret=false",
    "Where do I find my DSN, my API key and the client secret?",
    "Can I pin 7.120.3, or pin to v8?",
    "Is SDK 7.120.3, 10.0.19045.3803 or @sentry/browser@8.0.0-beta.rc supported? See logo@2x.png.",
    "ERR_4012, PPR-9087, 0x80070005 and HTTP 429 on 192.168.100.200:8080",
    f"sentry-trace: {TRACE}-b8efc5e4f0a1d2c3-1",
    f"sentry-trace: {TRACE}-4242424242424242-1",
    f"sentry-trace: {TRACE}-4242424242424242",
    f"baggage: sentry-trace_id={TRACE},sentry-public_key={TRACE},sentry-sample_rate=0.1",
    "550e8400-e29b-41d4-a716-446655440000 and 42424242-4242-4242-4242-424242424242",
    "2026-03-14 09:26:53 +0100, 03/14/2026, 01 02 2026 10:30, 1773480413589, 2026-03-14T09:26:53.589+01:00",
    "Order 88213, invoice 2026-0042, order 112-4567890-1234567, 1 000 000 events, $1,299.00",
    "Tracking number 4111111111111112 and score 0.4242424242424242",
    "The mobile 2026-03-14 release",
    "https://example.com:8443/docs?topic=password&by=me",
    "sk-learn-compatible-estimators and npm_config_registry_timeout",
    "My password is very long with many signs",
    f"The token is refused, see request id {TRACE} or commit {TRACE}",
    "I cannot log in to Office365, and my device is iPhone15",
    "DE12 4111 1111 1111 1111 00",
    "Tracking number 4111111111111111, order 0770090044, ticket no. 415-555-0132",
    "41111111\n11111111\n41111112",
    "My password fails on Office365 and my username is jsmith42",
    "Sign in fails with AADSTS50076 on Windows11 / Edge120, linux / aarch64",
    "The password is 8-20 characters. Password 0x80070005 and token: CWWKS1100E",
    "I cannot log in from @sentry/node@8.0.0 since #4412, at 100% CPU",
    "如何重置密码？ Как сбросить пароль?",
]


@pytest.mark.parametrize(("text", "masked"), SECRETS)
def test_a_secret_is_masked_and_its_surroundings_stay(text, masked):
    assert mask_secrets(text) == masked
    assert mask_private(text) == masked
    assert mask_private(masked) == masked


@pytest.mark.parametrize(("text", "masked"), CONTACTS)
def test_contact_details_are_private_but_not_secret(text, masked):
    assert mask_private(text) == masked
    assert mask_secrets(text) == text


@pytest.mark.parametrize("gap", ["  ", "\t", "\n", " \r\n", "\xa0", "\n> "])
@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("my password is hunter2", "my password is [secret]"),
        ("changed my password from hunter2 to hunter3", "changed my password from [secret] to [secret]"),
        (f"the API key is {RANDOM}", "the API key is [secret]"),
        ("Authorization: Bearer abc123", "Authorization: Bearer [secret]"),
        ("card 4111 1111 1111 1111", "card [card]"),
        ("to GB82 WEST 1234 5698 7654 32", "to [account]"),
        ("on +44 20 7946 0958 or 020 7946 0958 or (415) 555 0132", "on [phone] or [phone] or [phone]"),
    ],
)
def test_any_white_space_may_stand_for_a_space(text, masked, gap):
    assert mask_private(text.replace(" ", gap)) == masked.replace(" ", gap)


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_support_text_is_unchanged(text):
    assert mask_private(text) == text


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(SECRETS + CONTACTS + [(text, text) for text in ORDINARY]), max_size=6))
def test_paragraphs_are_masked_as_they_would_be_alone(cases):
    whole = [(text, masked) for text, masked in cases if "KEY-----" not in text]
    assert mask_private("\n\n".join(text for text, _ in whole)) == "\n\n".join(masked for _, masked in whole)


def test_json_is_masked_by_field_name_and_by_content():
    value = {
        "headers": {"Authorization": "x", "Cookie": "y", "X-Api-Key": "z", "sentry-trace": f"{TRACE}-1"},
        "notes": ["password=hunter2", 4242424242424242, 88213, None],
        "tokens": 12,
    }
    assert mask_json(value) == {
        "headers": {
            "Authorization": "[secret]",
            "Cookie": "[secret]",
            "X-Api-Key": "[secret]",
            "sentry-trace": f"{TRACE}-1",
        },
        "notes": ["password=[secret]", "[card]", 88213, None],
        "tokens": 12,
    }


def test_json_is_masked_as_it_was_before_it_was_encoded():
    body = json.dumps({"note": "Call\n020 7946 0958", "phone": "4155550132", "order": 4155550132, "pw": "x"})
    assert json.loads(mask_json({"body": body}, mask_private)["body"]) == {
        "note": "Call\n[phone]",
        "phone": "[phone]",
        "order": 4155550132,
        "pw": "[secret]",
    }
    for unchanged in ('{ "a":1.10 }', "[1] says", "[" * 5_000):
        assert mask_json(unchanged) == unchanged


@pytest.mark.parametrize(
    "piece",
    ["a", "1 ", "a.", "a@", "%40", "://a:", "token ", 'token:"', "eyJ-", " ", "-", "\n", "4111\n", "pw", KEY_START],
)
def test_a_long_run_of_almost_secrets_is_read_to_its_end(piece):
    # A pattern that backtracked over such a run would not finish within the suite's time limit.
    assert mask_private(piece * (100_000 // len(piece)) + "\n\nto jane@example.com").endswith("to [email]")
