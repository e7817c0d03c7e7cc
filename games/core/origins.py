from django.http import HttpRequest


def origin_of(request: HttpRequest) -> str:
    """The site's address as this caller knows it, such as https://example.org."""
    return f"{request.scheme}://{request.get_host()}"
