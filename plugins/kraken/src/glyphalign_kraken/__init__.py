"""glyphalign for kraken: the `align` stage, and the same for scripts."""

from glyphalign_kraken.containers import align_segmentation, page_from_segmentation

__all__ = ["align_segmentation", "page_from_segmentation"]
