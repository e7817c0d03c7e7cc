"""A person at a browser, as the server sees one: cookies, forms and an Origin."""

import httpx

from tests.support.outsider import PATIENCE, Outsider

PASSWORD = "correct horse battery"


class Visitor:
    def __init__(self, url, verify=False, **headers):
        self.url = url
        self.headers = {"Origin": url, **headers}
        self.http = httpx.Client(
            base_url=url, headers=self.headers, timeout=PATIENCE, trust_env=False, verify=verify
        )

    def submit(self, path, **fields):
        if "csrftoken" not in self.http.cookies:
            self.http.get("/accounts/login/")
        token = self.http.cookies["csrftoken"]
        return self.http.post(path, data={"csrfmiddlewaretoken": token, **fields})

    def sign_up(self, name, **more):
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more}
        answer = self.submit("/accounts/signup/", **fields)
        assert answer.status_code == 302, answer.text
        return answer

    def sign_in(self, name, password=PASSWORD):
        return self.submit("/accounts/login/", login=name, password=password)

    def socket(self, path, url=None, headers=None, **options):
        """`url` is another server of the same site."""
        url = url or self.url
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        given = {**self.headers, "Origin": url, "Cookie": cookies, **(headers or {})}
        sent = {name: value for name, value in given.items() if value is not None}
        return Outsider(url).socket(path, additional_headers=sent, **options)
