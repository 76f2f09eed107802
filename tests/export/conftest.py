from tests.support.shelf import shelf

__all__ = ["shelf"]
