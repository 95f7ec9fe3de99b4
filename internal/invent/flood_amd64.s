// The kernels of flood.go. floodPlainly is their twin.
//
//	AX  the level           SI  from, at this vector     DI  to, at this row
//	R8  this row's taps     R9  the end of them          BX  this tap
//	CX  the byte in a row   R10 rows left                R11 mask
//	R12 again               R13 length

#include "go_asm.h"
#include "textflag.h"

#define BEGIN \
	MOVQ level_to(AX), DI; \
	MOVQ level_taps(AX), R9; \
	MOVQ level_rows(AX), R10; \
	MOVQ level_mask(AX), R11; \
	MOVQ level_again(AX), R12; \
	MOVQ level_length(AX), R13

#define BEGIN_ROW \
	MOVQ   R9, R8; \
	IMUL3Q $tap__size, level_fan(AX), DX; \
	ADDQ   DX, R9; \
	MOVQ   level_from(AX), SI; \
	XORL   CX, CX

// GATHER leaves in sum the OR of one vector from each of the row's taps.
#define GATHER(LOAD, READ, sum) \
	MOVL tap_offset(R8), DX; \
	LOAD (SI)(DX*1), sum; \
	LEAQ tap__size(R8), BX; \
taps: \
	MOVL tap_offset(BX), DX; \
	READ; \
	ADDQ $tap__size, BX; \
	CMPQ BX, R9; \
	JB   taps

#define NEXT(width, vector, row) \
	ADDQ $width, SI; \
	ADDQ $width, CX; \
	CMPQ CX, R13; \
	JB   vector; \
	ADDQ level_stride(AX), DI; \
	DECQ R10; \
	JNZ  row

// A vector that starts within a byte is two loads, a byte apart, shifted towards each other.
#define SHIFT512(base, index) \
	VMOVDQU64    (base)(index*1), Z1; \
	VMOVDQU64    1(base)(index*1), Z2; \
	VPSRLVD.BCST tap_right(BX), Z1, Z1; \
	VPSLLVD.BCST tap_left(BX), Z2, Z2

#define SHIFT256(base, index) \
	VMOVDQU      (base)(index*1), Y1; \
	VMOVDQU      1(base)(index*1), Y2; \
	VPBROADCASTD tap_right(BX), Y3; \
	VPBROADCASTD tap_left(BX), Y4; \
	VPSRLVD      Y3, Y1, Y1; \
	VPSLLVD      Y4, Y2, Y2; \
	VPOR         Y1, Y2, Y1

#define READ_ALIGNED512 VPORQ (SI)(DX*1), Z0, Z0
#define READ_SHIFTED512 SHIFT512(SI, DX); VPTERNLOGD $0xfe, Z1, Z2, Z0
#define READ_ALIGNED256 VPOR (SI)(DX*1), Y0, Y0
#define READ_SHIFTED256 SHIFT256(SI, DX); VPOR Y1, Y0, Y0

// COUNT adds the masked bits of the sum to register 8.
#define COUNT512 \
	VPANDQ   (R11)(CX*1), Z0, Z0; \
	VPOPCNTQ Z0, Z0; \
	VPADDQ   Z0, Z8, Z8

#define BEGIN_COUNT256 \
	VPXOR          Y8, Y8, Y8; \
	VPXOR          Y9, Y9, Y9; \
	VBROADCASTI128 nibbleBits<>(SB), Y10; \
	VPBROADCASTB   lowNibble<>(SB), Y11

#define COUNT256 \
	VPAND   (R11)(CX*1), Y0, Y0; \
	VPSRLW  $4, Y0, Y1; \
	VPAND   Y11, Y0, Y0; \
	VPAND   Y11, Y1, Y1; \
	VPSHUFB Y0, Y10, Y0; \
	VPSHUFB Y1, Y10, Y1; \
	VPADDB  Y0, Y1, Y0; \
	VPSADBW Y9, Y0, Y0; \
	VPADDQ  Y0, Y8, Y8

// TOTAL leaves the count in DX.
#define TOTAL256 \
	VEXTRACTI128 $1, Y8, X0; \
	VPADDQ       X0, X8, X8; \
	VPSRLDQ      $8, X8, X0; \
	VPADDQ       X0, X8, X8; \
	VMOVQ        X8, DX; \
	VZEROUPPER

#define TOTAL512 \
	VEXTRACTI64X4 $1, Z8, Y0; \
	VPADDQ        Y0, Y8, Y8; \
	TOTAL256

// Shifted rows get their second copies in a pass of their own.
#define BEGIN_ECHO \
	MOVQ level_to(AX), DI; \
	MOVQ level_rows(AX), R10; \
	LEAQ level_echo(AX), BX

DATA  nibbleBits<>+0(SB)/8, $0x0302020102010100
DATA  nibbleBits<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleBits<>(SB), RODATA|NOPTR, $16

DATA  lowNibble<>(SB)/1, $0x0f
GLOBL lowNibble<>(SB), RODATA|NOPTR, $1

TEXT ·alignedAVX512(SB), NOSPLIT, $0-16
	MOVQ  l+0(FP), AX
	BEGIN
	VPXOR Y8, Y8, Y8

row:
	BEGIN_ROW

vector:
	GATHER(VMOVDQU64, READ_ALIGNED512, Z0)
	LEAQ      (DI)(CX*1), DX
	VMOVDQU64 Z0, (DX)
	VMOVDQU64 Z0, (DX)(R12*1)
	COUNT512
	NEXT(64, vector, row)
	TOTAL512
	MOVQ      DX, ret+8(FP)
	RET

TEXT ·shiftedAVX512(SB), NOSPLIT, $0-16
	MOVQ  l+0(FP), AX
	BEGIN
	VPXOR Y8, Y8, Y8

row:
	BEGIN_ROW

vector:
	GATHER(VMOVDQU64, READ_SHIFTED512, Z0)
	VMOVDQU64 Z0, (DI)(CX*1)
	COUNT512
	NEXT(64, vector, row)
	BEGIN_ECHO

echoRow:
	LEAQ (DI)(R12*1), SI
	XORL CX, CX

echoVector:
	SHIFT512(DI, CX)
	VPORQ     Z1, Z2, Z1
	VMOVDQU64 Z1, (SI)
	NEXT(64, echoVector, echoRow)
	TOTAL512
	MOVQ      DX, ret+8(FP)
	RET

TEXT ·alignedAVX2(SB), NOSPLIT, $0-16
	MOVQ l+0(FP), AX
	BEGIN
	BEGIN_COUNT256

row:
	BEGIN_ROW

vector:
	GATHER(VMOVDQU, READ_ALIGNED256, Y0)
	LEAQ    (DI)(CX*1), DX
	VMOVDQU Y0, (DX)
	VMOVDQU Y0, (DX)(R12*1)
	COUNT256
	NEXT(32, vector, row)
	TOTAL256
	MOVQ    DX, ret+8(FP)
	RET

TEXT ·shiftedAVX2(SB), NOSPLIT, $0-16
	MOVQ l+0(FP), AX
	BEGIN
	BEGIN_COUNT256

row:
	BEGIN_ROW

vector:
	GATHER(VMOVDQU, READ_SHIFTED256, Y0)
	VMOVDQU Y0, (DI)(CX*1)
	COUNT256
	NEXT(32, vector, row)
	BEGIN_ECHO

echoRow:
	LEAQ (DI)(R12*1), SI
	XORL CX, CX

echoVector:
	SHIFT256(DI, CX)
	VMOVDQU Y1, (SI)
	NEXT(32, echoVector, echoRow)
	TOTAL256
	MOVQ    DX, ret+8(FP)
	RET
