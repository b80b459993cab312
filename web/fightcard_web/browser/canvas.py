"""Paints a `Picture`."""

from base64 import b64decode

import js

from fightcard_web.shell.host.pictures import Box, Picture


def png_of(picture: Picture) -> bytes:
    """A picture as a PNG, made at once: a share sheet opens only while the tap is fresh."""
    canvas = js.document.createElement("canvas")
    canvas.width, canvas.height = picture.width, picture.height
    theme, pen = js.getComputedStyle(js.document.documentElement), canvas.getContext("2d")
    face = theme.getPropertyValue("--display")
    pen.textAlign, pen.textBaseline = "center", "middle"
    for shape in picture.shapes:
        pen.fillStyle = theme.getPropertyValue(f"--{shape.colour}")
        if isinstance(shape, Box):
            pen.fillRect(shape.x, shape.y, shape.width, shape.height)
            continue
        text, pen.font = shape.text.upper(), f"700 {shape.size}px {face}"
        if (width := pen.measureText(text).width) > shape.most_width:
            pen.font = f"700 {shape.size * shape.most_width / width}px {face}"
        pen.fillText(text, shape.x, shape.y)
    return b64decode(canvas.toDataURL("image/png").partition(",")[2])
