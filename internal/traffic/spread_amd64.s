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

// NIBBLE points R13 at the row of the table for the lowest four lanes of CX, and drops them.
#define NIBBLE \
	MOVL CX, R13;  \
	ANDL $15, R13; \
	SHLL $5, R13;  \
	ADDQ R12, R13; \
	SHRL $4, CX

#define COUNT(counts) \
	NIBBLE; \
	VADDPD (R13), counts, counts

// DIVIDE turns counts into shares. Y8 is all ones.
#define DIVIDE(offset, counts) \
	VMAXPD  Y8, counts, counts; \
	VMOVUPD offset(BX), Y9;     \
	VDIVPD  counts, Y9, counts

#define SHARE(offset, shares, open) \
	NIBBLE;                       \
	VMULPD  (R13), shares, open;  \
	VADDPD  offset(DX), open, Y8; \
	VMOVUPD Y8, offset(DX)

// func spreadByNibbles(from *vector, hops []inLane, targets []int32, flows []vector, carrying []lanes, load []float64, nibbles *[16][4]float64)
TEXT ·spreadByNibbles(SB), NOSPLIT, $0-136
	MOVQ from+0(FP), BX
	MOVQ hops_base+8(FP), SI
	MOVQ hops_len+16(FP), DI
	MOVQ targets_base+32(FP), R8
	MOVQ flows_base+56(FP), R9
	MOVQ carrying_base+80(FP), R10
	MOVQ load_base+104(FP), R11
	MOVQ nibbles+128(FP), R12
	LEAQ (SI)(DI*8), DI

	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3
	MOVQ   SI, DX

count:
	MOVWLZX 4(DX), CX
	COUNT(Y0)
	COUNT(Y1)
	COUNT(Y2)
	COUNT(Y3)
	ADDQ    $8, DX
	CMPQ    DX, DI
	JB      count

	VMOVUPD (15*32)(R12), Y8
	DIVIDE(0, Y0)
	DIVIDE(32, Y1)
	DIVIDE(64, Y2)
	DIVIDE(96, Y3)

share:
	FAR_END
	SHARE(0, Y0, Y4)
	SHARE(32, Y1, Y5)
	SHARE(64, Y2, Y6)
	SHARE(96, Y3, Y7)
	VADDPD Y6, Y4, Y4
	VADDPD Y7, Y5, Y5
	VADDPD Y5, Y4, Y4
	ADD_LOAD
	ADDQ   $8, SI
	CMPQ   SI, DI
	JB     share

	VZEROUPPER
	RET
