"""What the playground and the pad share. The browser sends a request, and Python replies."""

from io import BytesIO
from pathlib import Path
from typing import Any

import traitlets
from anywidget import AnyWidget
from PIL import Image, ImageDraw, ImageFont, ImageOps

from ..translation import _, script_translations
from . import fonts

CAPTION_HEIGHT = 30  # pixels


def script(name: str) -> str:
    return "\n".join(Path(__file__).with_name(f).read_text("utf-8") for f in ("live.js", name))


def as_png(picture: Image.Image) -> bytes:
    picture.save(png := BytesIO(), "png", compress_level=1)  # speed matters more than size
    return png.getvalue()


class LivePicture(AnyWidget):
    _esm: str
    request = traitlets.Dict().tag(sync=True)  # the controls, new events and a serial number
    reply = traitlets.Dict().tag(sync=True)  # a picture, a text and that serial number
    words = traitlets.Dict().tag(sync=True)  # the translation of each text of the script

    def __init__(self, **traits: Any) -> None:
        super().__init__(words=script_translations(self._esm), **traits)

    def respond(self, request: dict[str, Any]) -> tuple[Image.Image, dict[str, Any]]:
        """The picture, and the rest of the reply."""
        raise NotImplementedError

    def replay(self) -> dict[str, Any] | None:
        """What an export needs in order to draw this again, if it can."""
        return None

    @traitlets.observe("request")
    def _answer(self, change: Any) -> None:
        picture, reply = self.respond(change.new)
        self.reply = reply | {"png": as_png(picture), "serial": change.new["serial"]}

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The live widget, with a still picture for when there is no kernel behind it."""
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        picture = Image.open(BytesIO(self.reply["png"])).convert("RGB")
        still = ImageOps.expand(picture, (0, 0, 0, CAPTION_HEIGHT), "#eeeeee")
        layout = ImageFont.Layout.BASIC  # the default depends on the system's libraries
        font = ImageFont.truetype(fonts.file_of(fonts.families()[0]), 16, layout_engine=layout)
        caption = _("This is a still picture. Run the cell to make it live.")
        ImageDraw.Draw(still).text((10, picture.height + 5), caption, "black", font)
        data |= {"image/png": as_png(still), "text/plain": self.reply["tally"]}
        return data, metadata | {"knn_teach": {"height": picture.height, "replay": self.replay()}}
