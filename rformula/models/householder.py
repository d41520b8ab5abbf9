from rformula.values.householder import Householder, back_substitute, householder

__all__ = ["Householder", "back_substitute", "householder"]
