from tests.support.desk import COVERED, UNCOVERED


def test_a_hand_off_waits_in_the_open_list_until_it_is_done(either_desk):
    desk = either_desk
    answer = desk.ask(f"{COVERED} {UNCOVERED}", desk.start())

    handoff = desk.call("POST", "handoffs", {"turn_id": answer["turn_id"]})

    assert (handoff["title"], handoff["note"]) == (UNCOVERED, answer["handoff"])
    assert (desk.items("handoffs", status="open"), desk.items("handoffs", status="done")) == ([handoff], [])

    done = desk.call("PATCH", f"handoffs/{handoff['id']}", {"status": "done"})

    assert done["done_by"] == "(local)"
    assert (desk.items("handoffs", status="open"), desk.items("handoffs", status="done")) == ([], [done])


def test_handing_off_twice_leaves_one_with_the_last_note(desk):
    turn = {"turn_id": desk.ask(UNCOVERED)["turn_id"]}
    desk.call("POST", "handoffs", turn)
    desk.call("POST", "handoffs", {**turn, "note": "Ask finance."})

    assert [handoff["note"] for handoff in desk.items("handoffs")] == ["Ask finance."]


def test_an_answered_question_needs_a_note_and_an_unknown_one_is_not_found(desk):
    assert desk.status_of("POST", "handoffs", {"turn_id": desk.ask(COVERED)["turn_id"]}) == 422
    assert desk.status_of("POST", "handoffs", {"turn_id": "unknown"}) == 404
    assert desk.status_of("PATCH", "handoffs/unknown", {"status": "done"}) == 404
