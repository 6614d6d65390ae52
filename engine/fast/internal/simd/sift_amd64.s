#include "textflag.h"

// The first shuffle reverses eight 16-bit words, and the second turns i into 1<<i.
DATA siftShuffles<>+0(SB)/8, $0x09080b0a0d0c0f0e
DATA siftShuffles<>+8(SB)/8, $0x0100030205040706
DATA siftShuffles<>+16(SB)/8, $0x8040201008040201
DATA siftShuffles<>+24(SB)/8, $0
GLOBL siftShuffles<>(SB), RODATA|NOPTR, $32

// Packing 32 words into bytes swaps the middle two eights.
DATA siftPlaces<>+0(SB)/8, $0x0706050403020100
DATA siftPlaces<>+8(SB)/8, $0x1716151413121110
DATA siftPlaces<>+16(SB)/8, $0x0f0e0d0c0b0a0908
DATA siftPlaces<>+24(SB)/8, $0x1f1e1d1c1b1a1918
GLOBL siftPlaces<>(SB), RODATA|NOPTR, $32

#define EVERYWHERE(bytes, X, Y) MOVL $bytes, AX; VMOVD AX, X; VPBROADCASTD X, Y

// The frame has a bit for each value that is not marked, and then a word for each
// 32 XORs, with a bit for each that is fresh. R10 shows the words that are not 0.
// No branch depends on a single XOR, since the fresh ones come at random.
#define WORDS 256

// KEEP sets the bit R13 of R10 if AX is not 0.
#define KEEP NEGL AX; SBBQ AX, AX; ANDQ R13, AX; ORQ AX, R10

// func sift256(fresh *uint16, seen []uint8, low, high unsafe.Pointer, n int) int
TEXT ·sift256(SB), NOSPLIT, $512-64
	MOVQ  seen_base+8(FP), SI
	VPXOR Y0, Y0, Y0
	XORL  R8, R8

pack:
	VPCMPEQB  (SI)(R8*8), Y0, Y1
	VPMOVMSKB Y1, AX
	MOVL      AX, (SP)(R8*1)
	ADDQ      $4, R8
	LEAQ      (R8*8), BX
	CMPQ      BX, seen_len+16(FP)
	JB        pack

	MOVQ           low+32(FP), SI
	MOVQ           high+40(FP), BX
	MOVQ           n+48(FP), CX
	LEAQ           (BX)(CX*2), BX
	MOVQ           BX, R11
	XORL           R9, R9
	XORL           R10, R10
	MOVL           $1, R13
	LEAQ           WORDS(SP), DI
	VBROADCASTI128 siftShuffles<>+0(SB), Y8
	VBROADCASTI128 siftShuffles<>+16(SB), Y9
	EVERYWHERE(0x00070007, X10, Y10)
	EVERYWHERE(0x70707070, X11, Y11)
	EVERYWHERE(0x10101010, X12, Y12)

loop:
	VMOVDQU     -16(BX), X0
	VMOVDQU     -48(BX), X1
	VINSERTI128 $1, -32(BX), Y0, Y0
	VINSERTI128 $1, -64(BX), Y1, Y1
	VPSHUFB     Y8, Y0, Y0
	VPSHUFB     Y8, Y1, Y1
	VPXOR       (SI)(R9*2), Y0, Y0
	VPXOR       32(SI)(R9*2), Y1, Y1
	VPSRLW    $3, Y0, Y2
	VPSRLW    $3, Y1, Y3
	VPACKUSWB Y3, Y2, Y2               // each value's byte
	VPAND     Y10, Y0, Y3
	VPAND     Y10, Y1, Y4
	VPACKUSWB Y4, Y3, Y3
	VPSHUFB   Y3, Y9, Y3               // and its bit there
	VPXOR     Y4, Y4, Y4
	XORL      AX, AX

look:
	// The sum sets the top bit of each index past these 16 bytes, which then gives 0.
	VBROADCASTI128 (SP)(AX*1), Y5
	VPADDUSB       Y11, Y2, Y6
	VPSHUFB        Y6, Y5, Y5
	VPSUBB         Y12, Y2, Y2
	VPOR           Y5, Y4, Y4
	ADDQ           $16, AX
	CMPQ           AX, R8
	JB             look

	VPAND     Y3, Y4, Y4
	VPCMPEQB  Y3, Y4, Y4
	VPMOVMSKB Y4, AX
	MOVL      AX, (DI)
	KEEP
	ADDQ      R13, R13
	ADDQ      $4, DI
	SUBQ      $64, BX
	ADDQ      $32, R9
	CMPQ      R9, CX
	JB        loop
	VZEROUPPER

	MOVQ fresh+0(FP), DI
	XORL DX, DX
	LEAQ siftPlaces<>(SB), R12
	JMP  more

round:
	// Each word that is not 0 gives its first XOR.
	MOVQ R10, CX
	XORL R10, R10

word:
	TZCNTQ  CX, R9
	BLSIQ   CX, R13
	MOVL    WORDS(SP)(R9*4), AX
	TZCNTL  AX, BX
	BLSRL   AX, AX
	MOVL    AX, WORDS(SP)(R9*4)
	KEEP
	MOVBLZX (R12)(BX*1), BX
	SHLQ    $5, R9
	ADDQ    R9, BX
	MOVWLZX (SI)(BX*2), AX
	NOTQ    BX
	MOVWLZX (R11)(BX*2), BX
	XORL    BX, AX
	MOVW    AX, (DI)(DX*2)
	INCQ    DX
	BLSRQ   CX, CX
	JNZ     word

more:
	TESTQ R10, R10
	JNZ   round
	MOVQ  DX, ret+56(FP)
	RET
