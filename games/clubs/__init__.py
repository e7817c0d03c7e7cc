"""A class, a family or an office: who is in it, under which name, and games among them."""
