"""Blending in linear light, by the formulas of sRGB."""

import numpy as np


def decode(levels):
    share = np.asarray(levels) / 255
    return np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)


def encode(light):
    light = np.clip(light, 0, 1)
    return 255 * np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def over(pixels, grey, premultiplied=False):
    """The levels that a picture shows on a backdrop."""
    alpha = pixels[..., 3:] / 255
    return encode(
        decode(pixels[..., :3]) * (1 if premultiplied else alpha) + decode(grey) * (1 - alpha)
    )
