"""What stands around every request: middleware, proxies, error pages and storage."""
