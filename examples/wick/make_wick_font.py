"""Make Wick's pixel font."""

from pathlib import Path

import numpy as np
import pygame

HERE = Path(__file__).parent
# Each glyph is its columns in hexadecimal, with the top pixel as the lowest bit.
GLYPHS = """
A7e09097e B7f494936 C3e414122 D7f41413e E7f494941 F7f090901 G3e41497a H7f08087f I417f41 J2040413f
K7f081463 L7f404040 M7f0204027f N7f0204087f O3e41413e P7f090906 Q3e4121de R7f091966 S46494931
T01017f0101 U3f40403f V0f3040300f W7f2010207f X6314081463 Y0304780403 Z71494543
a20545478 b7f444438 c384444 d3844447f e38545418 f7e0501 g18a4a47c h7f040478 i7d j807d k7f102844
l3f40 m7c047c0478 n7c040478 o38444438 pfc242418 q182424fc r7c0804 s48545424 t043f44 u3c40407c
v1c2040201c w3c4030403c x6c10106c y1ca0a07c z6454544c
03e49453e 100427f40 262514946 322414936 40f08087f 527454539 63e494932 701711907 836494936 92649493e
.40 ,8060 !5f ?02510906 :44 ;8064 '03 "030003 -080808 +081c08 /601c03 (3e41 )413e %6310080463
<081422 >221408 =141414 [7f41 ]417f \\031c60 `0102 _80808080 #147f147f14 *140814 …4000400040 ·08"""


def main() -> None:
    glyphs = {" ": bytes(2)} | {each[0]: bytes.fromhex(each[1:]) for each in GLYPHS.split()}
    page, lines = pygame.Surface((6 * len(glyphs), 8), pygame.SRCALPHA), list[str]()
    for index, (letter, columns) in enumerate(glyphs.items()):
        for x, y in np.ndindex(len(columns), 8):
            if columns[x] >> y & 1:
                page.set_at((6 * index + x, y), "white")
        lines.append(
            f"char id={ord(letter)} x={6 * index} y=0 width={len(columns)} height=8 xoffset=0 "
            f"yoffset=2 xadvance={len(columns) + 1} page=0 chnl=15"
        )
    pygame.image.save(page, HERE / "fonts/wick.png")
    common = f"common lineHeight=11 base=9 scaleW={page.width} scaleH=8 pages=1"
    head = ['info face="Wick" size=8', common, 'page id=0 file="wick.png"']
    lines = [*head, f"chars count={len(lines)}", *lines]
    (HERE / "fonts/wick.fnt").write_text("\n".join(lines) + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    main()
