// The vector twins of pullGo. A row is read eight predecessors at a time, and
// left as soon as the set is full; then come groups of four, two and one.
//
//	SI, DI   the next router in the list, and the list's end
//	R8, R9   offsets, targets
//	R10      weights
//	R11, R12 from, to
//	AX, R13  the router, and the offset of its line
//	BX, CX   the next predecessor, and how many are left

#include "go_asm.h"
#include "textflag.h"

#define LOAD_STEP \
	MOVQ step_offsets(AX), R8;  \
	MOVQ step_targets(AX), R9;  \
	MOVQ step_weights(AX), R10; \
	MOVQ step_from(AX), R11;    \
	MOVQ step_to(AX), R12;      \
	LEAQ (SI)(DI*4), DI

#define LOAD_ROW \
	MOVL (SI), AX;        \
	MOVL (R8)(AX*4), BX;  \
	MOVL 4(R8)(AX*4), CX; \
	SUBL BX, CX;          \
	LEAQ (R9)(BX*4), BX;  \
	MOVQ AX, R13;         \
	SHLQ $6, R13

// LINE puts the offset of a predecessor's line in DX.
#define LINE(at) \
	MOVL at(BX), DX; \
	SHLQ $6, DX

#define OR512(at) \
	LINE(at); \
	VPORQ (R11)(DX*1), Z0, Z0

#define OR512_TWO(at) \
	LINE(at);                  \
	VMOVDQU64 (R11)(DX*1), Z1; \
	LINE(at+4);                \
	VPTERNLOGQ $0xfe, (R11)(DX*1), Z1, Z0

// func pullAVX512(s *step, routers []int32) (missing uint64)
TEXT ·pullAVX512(SB), NOSPLIT, $0-40
	MOVQ s+0(FP), AX
	MOVQ routers_base+8(FP), SI
	MOVQ routers_len+16(FP), DI
	LOAD_STEP
	VMOVDQU64  step_unused(AX), Z4
	VPTERNLOGQ $0xff, Z5, Z5, Z5 // the full set
	VPXORQ     Z6, Z6, Z6        // missing, by word
	JMP        more

router:
	LOAD_ROW
	VPORQ (R11)(R13*1), Z4, Z0
	CMPL  CX, $8
	JB    four

eight:
	OR512_TWO(0)
	OR512_TWO(8)
	OR512_TWO(16)
	OR512_TWO(24)
	VPCMPD   $4, Z0, Z5, K1
	KORTESTW K1, K1
	JZ       store
	ADDQ     $32, BX
	SUBL     $8, CX
	CMPL     CX, $8
	JAE      eight

four:
	TESTL $4, CX
	JZ    two
	OR512_TWO(0)
	OR512_TWO(8)
	ADDQ  $16, BX

two:
	TESTL $2, CX
	JZ    one
	OR512_TWO(0)
	ADDQ  $8, BX

one:
	TESTL $1, CX
	JZ    store
	OR512(0)

store:
	VMOVDQU64    Z0, (R12)(R13*1)
	VPXORQ       Z0, Z5, Z1
	VPOPCNTQ     Z1, Z1
	VPBROADCASTD (R10)(AX*4), Z2
	VPMULUDQ     Z1, Z2, Z1
	VPADDQ       Z1, Z6, Z6
	VPCMPEQD     Z0, Z5, K1
	KORTESTW     K1, K1 // carries if the set is full
	SBBL         DX, DX
	ORL          DX, AX
	MOVL         AX, (SI)
	ADDQ         $4, SI

more:
	CMPQ SI, DI
	JB   router

	VEXTRACTI64X4 $1, Z6, Y1
	VPADDQ        Y1, Y6, Y6
	VEXTRACTI128  $1, Y6, X1
	VPADDQ        X1, X6, X6
	VPSRLDQ       $8, X6, X1
	VPADDQ        X1, X6, X6
	VMOVQ         X6, missing+32(FP)
	VZEROUPPER
	RET

#define OR256(at) \
	LINE(at);                 \
	VPOR (R11)(DX*1), Y0, Y0; \
	VPOR 32(R11)(DX*1), Y1, Y1

#define OR256_TWO(at) \
	OR256(at); \
	OR256(at+4)

// COUNT takes the bits of one stored word from CX.
#define COUNT(at) \
	POPCNTQ at(R13), DX; \
	SUBQ    DX, CX

// func pullAVX2(s *step, routers []int32) (missing uint64)
TEXT ·pullAVX2(SB), NOSPLIT, $0-40
	MOVQ s+0(FP), AX
	MOVQ routers_base+8(FP), SI
	MOVQ routers_len+16(FP), DI
	LOAD_STEP
	VMOVDQU  step_unused(AX), Y3
	VMOVDQU  (step_unused+32)(AX), Y4
	VPCMPEQD Y5, Y5, Y5 // half of the full set
	XORL     R14, R14   // missing
	JMP      more

router:
	LOAD_ROW
	VPOR (R11)(R13*1), Y3, Y0
	VPOR 32(R11)(R13*1), Y4, Y1
	CMPL CX, $8
	JB   four

eight:
	OR256_TWO(0)
	OR256_TWO(8)
	OR256_TWO(16)
	OR256_TWO(24)
	VPAND  Y0, Y1, Y2
	VPTEST Y5, Y2
	JCS    store
	ADDQ   $32, BX
	SUBL   $8, CX
	CMPL   CX, $8
	JAE    eight

four:
	TESTL $4, CX
	JZ    two
	OR256_TWO(0)
	OR256_TWO(8)
	ADDQ  $16, BX

two:
	TESTL $2, CX
	JZ    one
	OR256_TWO(0)
	ADDQ  $8, BX

one:
	TESTL $1, CX
	JZ    store
	OR256(0)

store:
	ADDQ    R12, R13
	VMOVDQU Y0, (R13)
	VMOVDQU Y1, 32(R13)
	MOVL    $const_batchSize, CX
	COUNT(0)
	COUNT(8)
	COUNT(16)
	COUNT(24)
	COUNT(32)
	COUNT(40)
	COUNT(48)
	COUNT(56)
	MOVL    (R10)(AX*4), DX
	IMULQ   CX, DX
	ADDQ    DX, R14
	DECL    CX
	SARL    $31, CX // -1 if the set is full
	ORL     CX, AX
	MOVL    AX, (SI)
	ADDQ    $4, SI

more:
	CMPQ SI, DI
	JB   router
	MOVQ R14, missing+32(FP)
	VZEROUPPER
	RET
