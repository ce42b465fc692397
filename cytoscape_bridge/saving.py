"""Saving an image of a network, and the session, once Cytoscape has done its work."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from motifmir.cytoscape_bridge.desktop import CytoscapeError, Desktop
from motifmir.cytoscape_bridge.files import for_group
from motifmir.cytoscape_bridge.settings import IMAGE_FORMATS, BridgeSettings
from motifmir.errors import OutputError, require
from motifmir.formats.folder import check_file, result_file

IMAGE_HEIGHT = 2400


def check_images(settings: BridgeSettings, groups: Iterable[str]) -> None:
    if settings.image:
        for group in groups:
            check_file(for_group(Path(settings.image), group), settings.overwrite)


def open_desktop(url: str, settings: BridgeSettings) -> Desktop:
    """Refuse files that could not be saved, before anything is sent."""
    desktop = Desktop(url, settings.timeout, settings.jupyter_bridge)
    check_images(settings, [] if settings.per_group else [""])
    if settings.session and desktop.is_local:
        check_file(Path(settings.session), settings.overwrite)
        if not (folder := Path(settings.session).parent).is_dir():
            raise OutputError(f"Cannot save the session: there is no folder {folder}.")
    elif settings.session:
        require(
            settings.overwrite,
            "The session is saved on Cytoscape's computer, where a file of that name cannot be "
            "looked for from here. Give its full path there, and add --overwrite.",
        )
    return desktop


def save_files(desktop: Desktop, suids: Mapping[str, int], settings: BridgeSettings) -> list[str]:
    """Save what the settings ask for, of each group's network, and say so."""
    lines = []
    if settings.image:
        for group, suid in suids.items():
            path = for_group(Path(settings.image), group)
            ending = path.suffix.lower()
            size = {"h": IMAGE_HEIGHT} if ending == ".png" else {}
            image = desktop.download(f"networks/{suid}/views/first{ending}", **size)
            if not image.lstrip().startswith(IMAGE_FORMATS[ending]):
                raise CytoscapeError(f"{desktop.name} sent something other than a {ending} image.")
            with result_file(path, settings.overwrite) as partial:
                partial.write_bytes(image)
            lines.append(f"Wrote {path}.")
    if settings.session:
        session = Path(settings.session).resolve() if desktop.is_local else settings.session
        desktop.post("session", None, str, file=str(session))
        lines.append(f"Cytoscape saved its session as {session}.")
    return lines
