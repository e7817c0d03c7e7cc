from accounts import adapter


class AccountAdapter(adapter.AccountAdapter):
    pass
