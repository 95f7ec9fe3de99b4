// The vector twins of spreadPlain. Each passes twice over the hops: to count
// those open in each lane, and to hand out the shares. A hop is 8 bytes, with
// its channel at 0 and its lanes at 4.

#include "textflag.h"

// FAR_END sets AX to the channel of the hop at SI and CX to its lanes, marks its
// far end as carrying them, and points DX at the far end's flows.
#define FAR_END \
	MOVL    (SI), AX;       \
	MOVWLZX 4(SI), CX;      \
	MOVL    (R8)(AX*4), DX; \
	ORW     CX, (R10)(DX*2); \
	SHLQ    $7, DX;         \
	ADDQ    R9, DX

// ADD_LOAD adds the four lanes of Y4 to the load of channel AX.
#define ADD_LOAD \
	VEXTRACTF128 $1, Y4, X5;         \
	VADDPD       X5, X4, X4;         \
	VUNPCKHPD    X4, X4, X5;         \
	VADDSD       X5, X4, X4;         \
	VADDSD       (R11)(AX*8), X4, X4; \
	VMOVSD       X4, (R11)(AX*8)

// func spreadAVX512(from *vector, hops []inLane, targets []int32, flows []vector, carrying []lanes, load []float64)
TEXT ·spreadAVX512(SB), NOSPLIT, $0-128
	MOVQ from+0(FP), BX
	MOVQ hops_base+8(FP), SI
	MOVQ hops_len+16(FP), DI
	MOVQ targets_base+32(FP), R8
	MOVQ flows_base+56(FP), R9
	MOVQ carrying_base+80(FP), R10
	MOVQ load_base+104(FP), R11
	LEAQ (SI)(DI*8), DI

	MOVL         $1, AX
	VPBROADCASTD AX, Z3
	VPXOR        X0, X0, X0
	MOVQ         SI, DX

count:
	KMOVW  4(DX), K1
	VPADDD Z3, Z0, K1, Z0
	ADDQ   $8, DX
	CMPQ   DX, DI
	JB     count

	VPMAXSD       Z3, Z0, Z0
	VEXTRACTI64X4 $1, Z0, Y1
	VCVTDQ2PD     Y0, Z0
	VCVTDQ2PD     Y1, Z1
	VMOVUPD       (BX), Z2
	VMOVUPD       64(BX), Z3
	VDIVPD        Z0, Z2, Z0
	VDIVPD        Z1, Z3, Z1

share:
	FAR_END
	KMOVW         CX, K1
	KSHIFTRW      $8, K1, K2
	VMOVAPD.Z     Z0, K1, Z4
	VMOVAPD.Z     Z1, K2, Z5
	VADDPD        (DX), Z4, Z6
	VADDPD        64(DX), Z5, Z7
	VMOVUPD       Z6, (DX)
	VMOVUPD       Z7, 64(DX)
	VADDPD        Z5, Z4, Z4
	VEXTRACTF64X4 $1, Z4, Y5
	VADDPD        Y5, Y4, Y4
	ADD_LOAD
	ADDQ          $8, SI
	CMPQ          SI, DI
	JB            share

	VZEROUPPER
	RET

// Shifted left by these, a set of lanes has the bit of one lane in each sign.
DATA  toSign<>+0(SB)/8, $0x38393a3b3c3d3e3f
DATA  toSign<>+8(SB)/8, $0x3031323334353637
GLOBL toSign<>(SB), RODATA|NOPTR, $16

// COUNT adds the bits of Y8 that the shifts bring to the sign.
#define COUNT(shifts, counts) \
	VPSLLVD shifts, Y8, Y4; \
	VPSRLD  $31, Y4, Y4;    \
	VPADDD  Y4, counts, counts

// DIVIDE turns four counts into shares. A lane without hops gets no number, but is never open.
#define DIVIDE(offset, counts, shares) \
	VCVTDQ2PD counts, shares; \
	VMOVUPD   offset(BX), Y8; \
	VDIVPD    shares, Y8, shares

#define SHARE(offset, shifts, shares, open) \
	VPSLLVQ   shifts, Y8, open;       \
	VBLENDVPD open, shares, Y9, open; \
	VADDPD    offset(DX), open, Y14;  \
	VMOVUPD   Y14, offset(DX)

// func spreadAVX2(from *vector, hops []inLane, targets []int32, flows []vector, carrying []lanes, load []float64)
TEXT ·spreadAVX2(SB), NOSPLIT, $0-128
	MOVQ from+0(FP), BX
	MOVQ hops_base+8(FP), SI
	MOVQ hops_len+16(FP), DI
	MOVQ targets_base+32(FP), R8
	MOVQ flows_base+56(FP), R9
	MOVQ carrying_base+80(FP), R10
	MOVQ load_base+104(FP), R11
	LEAQ (SI)(DI*8), DI

	// Counting takes the lanes in the upper half of a 32-bit word.
	VPMOVZXBD    toSign<>+0(SB), Y10
	VPMOVZXBD    toSign<>+8(SB), Y11
	MOVL         $48, AX
	VMOVD        AX, X12
	VPBROADCASTD X12, Y12
	VPSUBD       Y12, Y10, Y10
	VPSUBD       Y12, Y11, Y11
	VPXOR        Y0, Y0, Y0
	VPXOR        Y2, Y2, Y2
	MOVQ         SI, DX

count:
	MOVL         (DX), AX
	PREFETCHT0   (R11)(AX*8)
	MOVL         (R8)(AX*4), AX
	SHLQ         $7, AX
	PREFETCHT0   (R9)(AX*1)
	PREFETCHT0   64(R9)(AX*1)
	VPBROADCASTW 4(DX), Y8
	COUNT(Y10, Y0)
	COUNT(Y11, Y2)
	ADDQ         $8, DX
	CMPQ         DX, DI
	JB           count

	VEXTRACTI128 $1, Y0, X1
	VEXTRACTI128 $1, Y2, X3
	DIVIDE(0, X0, Y0)
	DIVIDE(32, X1, Y1)
	DIVIDE(64, X2, Y2)
	DIVIDE(96, X3, Y3)
	VPMOVZXBQ    toSign<>+0(SB), Y10
	VPMOVZXBQ    toSign<>+4(SB), Y11
	VPMOVZXBQ    toSign<>+8(SB), Y12
	VPMOVZXBQ    toSign<>+12(SB), Y13
	VPXOR        Y9, Y9, Y9

share:
	FAR_END
	VPBROADCASTW 4(SI), Y8
	SHARE(0, Y10, Y0, Y4)
	SHARE(32, Y11, Y1, Y5)
	SHARE(64, Y12, Y2, Y6)
	SHARE(96, Y13, Y3, Y7)
	VADDPD       Y6, Y4, Y4
	VADDPD       Y7, Y5, Y5
	VADDPD       Y5, Y4, Y4
	ADD_LOAD
	ADDQ         $8, SI
	CMPQ         SI, DI
	JB           share

	VZEROUPPER
	RET
