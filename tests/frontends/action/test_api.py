"""Rate limits, outages and paging."""

import pytest
from support.servers import TOKEN, Loopback

from remnic_ci.frontends.action.api import Api, ApiTrouble, Outage


def scripted_api(*answers):
    waiting, waits = list(answers), []
    server = Loopback(lambda _: waiting.pop(0))
    return server, Api(server.url, TOKEN, waits.append), waits


def test_rate_limits_and_outages_are_waited_out():
    exhausted = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "1"}
    server, api, waits = scripted_api(
        (403, {}, {"Retry-After": "7"}), (403, {}, exhausted), (500, b"", {}), (200, 1, {})
    )
    with server:
        assert (api.call("PATCH", "/x"), waits) == (1, [7, 1, 1.5])


def test_a_lasting_outage_ends():
    server, api, _ = scripted_api(*[(503, b"", {})] * 4)
    with server, pytest.raises(Outage):
        api.call("GET", "/x")


def test_the_token_follows_no_link_to_another_server():
    with Loopback(lambda _: (200, [], {})) as elsewhere:
        server, api, _ = scripted_api((200, [], {"Link": f'<{elsewhere.url}/2>; rel="next"'}))
        with server, pytest.raises(ApiTrouble, match="the next page is on another server"):
            list(api.pages("/x"))
    assert elsewhere.requests == []


def test_the_token_follows_no_redirect_to_another_server():
    with Loopback(lambda _: (200, [], {})) as elsewhere:
        server, api, _ = scripted_api((302, b"", {"Location": elsewhere.url}))
        with server, pytest.raises(ApiTrouble, match="is on another server"):
            api.call("GET", "/x")
    assert elsewhere.requests == []


def test_a_page_must_be_a_list():
    server, api, _ = scripted_api((200, {}, {}))
    with server, pytest.raises(ApiTrouble, match="GitHub's answer is not a list"):
        list(api.pages("/x"))


def test_a_rate_limit_that_names_no_time_costs_a_minute():
    server, api, waits = scripted_api((403, {"message": "secondary rate limit"}, {}), (200, 1, {}))
    with server:
        api.call("GET", "/x")
    assert waits == [60]


def test_a_rate_limit_that_never_lifts_ends():
    server, api, _ = scripted_api(*[(429, {}, {"Retry-After": "1"})] * 4)
    with server, pytest.raises(ApiTrouble, match="did not lift"):
        api.call("GET", "/x")


def test_a_server_that_hangs_up_is_an_outage():
    server, api, _ = scripted_api()
    with server, pytest.raises(Outage):
        api.call("POST", "/x")


def test_endless_pages_end():
    server = Loopback(lambda _: (200, [], {"Link": f'<{server.url}/x>; rel="next"'}))
    with server, pytest.raises(ApiTrouble, match="too many pages"):
        list(Api(server.url, TOKEN).pages("/x"))


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_write_to_a_renamed_repository_is_repeated_at_its_new_address(status):
    server, api, _ = scripted_api((status, {}, {"Location": "/repositories/7"}), (201, 1, {}))
    with server:
        assert api.call("POST", "/repos/a/b", {"body": "Hello"}) == 1
    first, second = server.requests
    assert (second.method, second.path, second.body) == ("POST", "/repositories/7", first.body)
    assert second.headers["Authorization"] == f"Bearer {TOKEN}"


def test_a_circle_of_redirects_ends():
    server, api, _ = scripted_api(*[(301, {}, {"Location": "/x"})] * 6)
    with server, pytest.raises(ApiTrouble, match="without end"):
        api.call("GET", "/x")
