"""Cuts a result's reveal short. The animations themselves are all in CSS."""

import js


def skip_reveal() -> None:
    for animation in js.document.getAnimations():
        if animation.effect.target.closest("#play, #latest, #board"):
            animation.finish()
