"""A person at a browser. Every step waits for the page, and finds its elements afresh."""

import os
import re

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
    WebDriverException,
)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.support.programs import eventually

_NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)
# WebKit's driver has no log and runs nothing before a page, so this goes with every look at one.
# A request that leaving the page cuts short is no error.
_LISTEN = """
    const note = (error) => !/Load failed|NetworkError|AbortError|Нет связи/.test(error)
        && sessionStorage.setItem("uncaught", `${location.pathname}: ${error}`);
    window.onerror ??= (message) => void (message.includes("ResizeObserver") || note(message));
    window.onunhandledrejection ??= ({ reason }) => void note(String(reason));
"""
_SHOWN = """
    return document.readyState !== "complete" ? [] : [...document.querySelectorAll(arguments[0])]
        .filter((each) => each.getClientRects().length)
"""
_FLAWS = """
    const root = document.documentElement;
    const fields = "input:not([type=hidden], [type=radio], [type=checkbox]), select, textarea";
    return [
        root.scrollWidth > root.clientWidth && "scrolls sideways",
        document.querySelector(".old-browser")?.offsetHeight && "is called too old",
        ...[...document.querySelectorAll(fields)].map((field) =>
            parseFloat(getComputedStyle(field).fontSize) < 16 && `an iPhone zooms on ${field.id}`),
    ].filter(Boolean)
"""


class Visitor:
    def __init__(self, driver, site, folder):
        self.driver = driver
        self.site = site
        self.folder = folder

    def arrive(self):
        """As somebody who has never been here, and reads Russian."""
        self.driver.get(f"{self.site.url}/robots.txt")
        self.driver.delete_all_cookies()
        self.driver.execute_script("localStorage.clear(); sessionStorage.clear()")
        self.driver.add_cookie({"name": "django_language", "value": "ru"})
        return self

    def take_error(self):
        """The latest uncaught one, or None."""
        return self.driver.execute_script("""
            const error = sessionStorage.getItem("uncaught");
            sessionStorage.removeItem("uncaught");
            return error
        """)

    def open(self, path):
        self.driver.get(self.site.url + path)

    def read(self, script, *arguments):
        """None while one page gives way to another, for which drivers have many errors."""
        try:
            return self.driver.execute_script(_LISTEN + script, *arguments)
        except WebDriverException:
            return None

    def wait(self, check):
        try:
            return eventually(check)
        except AssertionError as error:
            shown = self.driver.execute_script("return document.body.innerText")
            error.add_note(f"{self.driver.current_url} shows:\n{shown}")
            raise

    def texts(self, selector):
        """Of the elements that are shown."""
        return self.read(f"{_SHOWN}.map((each) => each.textContent.trim())", selector) or []

    def see(self, selector, text="", *, count=None):
        def is_there():
            found = [each for each in self.texts(selector) if text in each]
            return found if count is None else len(found) == count

        self.wait(is_there)

    def await_path(self, pattern):
        script = "return document.readyState === 'complete' ? location.pathname : ''"
        return self.wait(lambda: re.fullmatch(pattern, self.read(script) or ""))[0]

    def await_turn(self):
        self.wait(lambda: "Ваш ход" in (self.read("return document.title") or ""))

    def tap(self, selector, text=""):
        script = f"{_SHOWN}.find((each) => each.textContent.includes(arguments[1]))"

        def has_tapped():
            if not (target := self.read(script, selector, text)):
                return False
            try:
                target.click()
            except _NOT_YET:
                return False
            return True

        self.wait(has_tapped)

    def fill(self, selector, text):
        self.see(selector)
        self.driver.find_element(By.CSS_SELECTOR, selector).send_keys(text)

    def play(self, word):
        """By the keyboard, wherever the focus is."""
        self.see("#entry")
        ActionChains(self.driver).send_keys(word, Keys.ENTER).perform()

    def inspect(self, name):
        """Checks the layout. Pictures are on request, since WebKit's driver can hang over one."""
        if os.environ.get("SCREENSHOTS"):
            self.driver.save_screenshot(str(self.folder / f"{name}.png"))
        flaws = self.driver.execute_script(_FLAWS)
        assert not flaws, flaws
