#include "go_asm.h"
#include "textflag.h"

// A strip is in eight Y registers.
#define EVEN(DO) DO(0, Y0); DO(64, Y2); DO(128, Y4); DO(192, Y6)
#define ODD(DO) DO(32, Y1); DO(96, Y3); DO(160, Y5); DO(224, Y7)
#define STRIP(DO) DO(0, Y0); DO(32, Y1); DO(64, Y2); DO(96, Y3); DO(128, Y4); DO(160, Y5); DO(192, Y6); DO(224, Y7)

#define LOAD(at, R) VMOVDQU at(AX), R
#define JOIN(at, R) VPOR at(AX), R, R
#define STORE(at, R) VMOVDQU R, at(AX)

// PICK joins the pick at SI to the strip, and moves on to the next.
#define PICK \
	MOVL R8, AX;            \
	SUBL Pick_back(SI), AX; \
	ANDL Pick_mask(SI), AX; \
	SHLQ $5, AX;            \
	ADDQ Pick_rows(SI), AX; \
	STRIP(JOIN);            \
	ADDQ $Pick__size, SI

// MEET puts the AND of the strip's rows in Y8.
#define MEET \
	VPAND Y0, Y1, Y8;   \
	VPAND Y2, Y3, Y9;   \
	VPAND Y4, Y5, Y10;  \
	VPAND Y6, Y7, Y11;  \
	VPAND Y8, Y9, Y8;   \
	VPAND Y10, Y11, Y9; \
	VPAND Y8, Y9, Y8

// func gather(unions []Union, step int, likelyFull bool) (full bool)
TEXT ·gather(SB), NOSPLIT, $0-41
	MOVQ     unions_base+0(FP), DI
	MOVQ     unions_len+8(FP), DX
	MOVQ     step+24(FP), R8
	MOVBQZX  likelyFull+32(FP), R9
	VPCMPEQQ Y12, Y12, Y12
	VMOVDQA  Y12, Y13

union:
	MOVQ  Union_Even(DI), AX
	EVEN(LOAD)
	MOVQ  Union_Odd(DI), AX
	ODD(LOAD)
	MOVQ  Union_Picks(DI), SI
	MOVQ  (Union_Picks+8)(DI), CX
	TESTQ R9, R9
	JZ    rest

four:
	MEET
	VPTEST Y12, Y8
	JCS    store
	CMPQ   CX, $4
	JB     rest
	PICK; PICK; PICK; PICK
	SUBQ   $4, CX
	JMP    four

rest:
	TESTQ CX, CX
	JZ    meet

one:
	PICK
	DECQ CX
	JNZ  one

meet:
	MEET

store:
	VPAND Y8, Y13, Y13
	MOVQ  (Union_To+Plane_mask)(DI), BX
	MOVQ  R8, CX
	ANDQ  BX, CX
	SHLQ  $5, CX
	MOVQ  (Union_To+Plane_rows)(DI), AX
	ADDQ  CX, AX
	STRIP(STORE)

	// The first strip has a copy, which is never read if it is the only strip.
	CMPQ  BX, $const_StripRows
	JB    next
	TESTQ CX, CX
	JNZ   next
	SHLQ  $5, BX
	LEAQ  32(AX)(BX*1), AX
	STRIP(STORE)

next:
	ADDQ   $Union__size, DI
	DECQ   DX
	JNZ    union
	VPTEST Y12, Y13
	SETCS  full+40(FP)
	VZEROUPPER
	RET

// In a group of rows, O shows the lanes that are still open, and T those where the number is taken.
#define ROWS1(DO) DO(0, Y0, Y4)
#define ROWS2(DO) ROWS1(DO); DO(32, Y1, Y5)
#define ROWS4(DO) ROWS2(DO); DO(64, Y2, Y6); DO(96, Y3, Y7)

#define OPEN(at, O, T) VMOVDQA Y12, O
#define TAKEN(at, O, T) VMOVDQU at(DX), T
#define NEAR(at, O, T) VPOR at(DI)(AX*1), T, T
#define CLOSE(at, O, T) \
	VPANDN  O, T, Y8;          \
	VMOVDQU Y8, at(DI)(R11*1); \
	VPAND   T, O, O;           \
	VPXOR   Y12, O, Y8;        \
	VMOVDQU Y8, at(DX)

#define MEX(group, number, near, close, ROWS, BYTES) \
group:                       \
	ROWS(OPEN);              \
	MOVQ    SI, DX;          \
	MOVQ    R8, BX;          \
number:                      \
	ROWS(TAKEN);             \
	MOVLQSX (BX), R11;       \
	ADDQ    $4, BX;          \
	MOVQ    R10, CX;         \
	TESTQ   CX, CX;          \
	JZ      close;           \
near:                        \
	MOVLQSX (BX), AX;        \
	ROWS(NEAR);              \
	ADDQ    $4, BX;          \
	DECQ    CX;              \
	JNZ     near;            \
close:                       \
	ROWS(CLOSE);             \
	ADDQ    $(2*256), DX;    \
	CMPQ    BX, R9;          \
	JB      number;          \
	ADDQ    $BYTES, SI;      \
	ADDQ    $BYTES, DI;      \
	CMPQ    DI, R12;         \
	JB      group;           \
	VZEROUPPER;              \
	RET

// func mex(results *Strip, taken *Row, offsets []int32, near, group int)
TEXT ·mex(SB), NOSPLIT, $0-56
	MOVQ     results+0(FP), DI
	MOVQ     taken+8(FP), SI
	MOVQ     offsets_base+16(FP), R8
	MOVQ     offsets_len+24(FP), R9
	MOVQ     near+40(FP), R10
	LEAQ     (R8)(R9*4), R9
	LEAQ     256(DI), R12
	VPCMPEQQ Y12, Y12, Y12
	CMPQ     group+48(FP), $2
	JEQ      group2
	JA       group4
	MEX(group1, number1, near1, close1, ROWS1, 32)
	MEX(group2, number2, near2, close2, ROWS2, 64)
	MEX(group4, number4, near4, close4, ROWS4, 128)
