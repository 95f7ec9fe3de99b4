// The vector twins of advancePlain and gatherPlain.

#include "go_asm.h"
#include "textflag.h"

#define SLICE 24 // the bytes of a slice, whose length is at 8

DATA  groupShifts<>+0(SB)/8, $0x0706050403020100
GLOBL groupShifts<>(SB), RODATA|NOPTR, $8

// SPLAT fills a register with a word.
#define SPLAT(word, low, all) \
	MOVQ         word, AX; \
	VMOVQ        AX, low;  \
	VPBROADCASTQ low, all

// The stack of advanceAVX2 has three words for each group: its counts, the address of its next visit, and its number of visits.
#define COUNTS 0
#define SLOTS 64
#define LENGTHS 128

#define EACH_GROUP(DO) DO(0); DO(1); DO(2); DO(3); DO(4); DO(5); DO(6); DO(7)

#define OPEN(group) \
	MOVQ   (levelSearch_visits+group*SLICE+8)(BX), CX; \
	MOVQ   CX, (LENGTHS+group*8)(SP);                  \
	IMUL3Q $visit__size, CX, CX;                       \
	ADDQ   (levelSearch_visits+group*SLICE)(BX), CX;   \
	MOVQ   CX, (SLOTS+group*8)(SP)

#define CLOSE(group) \
	MOVQ (LENGTHS+group*8)(SP), CX; \
	MOVQ CX, (levelSearch_visits+group*SLICE+8)(BX)

#define WRITE(group) \
	MOVQ (SLOTS+group*8)(SP), CX;  \
	MOVQ (COUNTS+group*8)(SP), DX; \
	MOVL AX, visit_router(CX);     \
	MOVQ DX, visit_ways(CX)

// COUNT adds a neighbour's lanes to Y4, which has half a byte for each: groups 0 to 3 in the lower halves, and 4 to 7 in the upper.
#define COUNT(at) \
	MOVL         at(R9)(CX*4), R12; \
	ORQ          (R10)(R12*8), R13; \
	VPBROADCASTQ (R10)(R12*8), Y2;  \
	VPSRLVQ      Y10, Y2, Y2;       \
	VPAND        Y13, Y2, Y2;       \
	VPADDB       Y2, Y4, Y4

// WIDEN moves those counts to whole bytes, in Y0 and Y1.
#define WIDEN \
	VPSRLQ   $4, Y4, Y3;  \
	VPAND    Y14, Y4, Y4; \
	VPAND    Y14, Y3, Y3; \
	VPADDUSB Y4, Y0, Y0;  \
	VPADDUSB Y3, Y1, Y1;  \
	VPXOR    X4, X4, X4

// KEEP stores the counts of four groups, with 0 outside the lanes of Y2, and their slots. Those with a lane then move on to the next slot.
#define KEEP(shifts, counts, slots, lengths, at) \
	VPSRLVQ  shifts, Y2, Y3;       \
	VPAND    Y12, Y3, Y3;          \
	VPSIGNB  Y3, counts, counts;   \
	VMOVDQU  counts, (COUNTS+at)(SP); \
	VMOVDQU  slots, (SLOTS+at)(SP); \
	VPCMPGTQ Y4, Y3, Y3;           \
	VPSUBQ   Y3, lengths, lengths; \
	VPAND    Y5, Y3, Y3;           \
	VPADDQ   Y3, slots, slots

// func advanceAVX2(s *levelSearch, candidates []int32)
TEXT ·advanceAVX2(SB), NOSPLIT, $192-32
	MOVQ      s+0(FP), BX
	MOVQ      candidates_base+8(FP), SI
	MOVQ      candidates_len+16(FP), DI
	LEAQ      (SI)(DI*4), DI
	MOVQ      levelSearch_offsets(BX), R8
	MOVQ      levelSearch_targets(BX), R9
	MOVQ      levelSearch_frontier(BX), R10
	MOVQ      levelSearch_seen(BX), R11
	VPMOVZXBQ groupShifts<>+0(SB), Y10
	VPMOVZXBQ groupShifts<>+4(SB), Y11
	SPLAT($0x0101010101010101, X12, Y12)
	SPLAT($0x1111111111111111, X13, Y13)
	SPLAT($0x0f0f0f0f0f0f0f0f, X14, Y14)
	SPLAT($visit__size, X5, Y5)
	EACH_GROUP(OPEN)
	VMOVDQU   SLOTS(SP), Y6
	VMOVDQU   (SLOTS+32)(SP), Y7
	VMOVDQU   LENGTHS(SP), Y8
	VMOVDQU   (LENGTHS+32)(SP), Y9
	VPXOR     X4, X4, X4

candidate:
	CMPQ  SI, DI
	JAE   done
	MOVL  (SI), AX
	ADDQ  $4, SI
	MOVL  (R8)(AX*4), CX
	MOVL  4(R8)(AX*4), DX
	XORL  R13, R13
	VPXOR X0, X0, X0
	VPXOR X1, X1, X1
	SUBQ  CX, DX
	CMPQ  DX, $8
	JB    four

eight:
	COUNT(0)
	COUNT(4)
	COUNT(8)
	COUNT(12)
	COUNT(16)
	COUNT(20)
	COUNT(24)
	COUNT(28)
	WIDEN
	ADDQ $8, CX
	SUBQ $8, DX
	JZ   counted
	CMPQ DX, $8
	JAE  eight

four:
	TESTB $4, DX
	JZ    two
	COUNT(0)
	COUNT(4)
	COUNT(8)
	COUNT(12)
	ADDQ  $4, CX

two:
	TESTB $2, DX
	JZ    one
	COUNT(0)
	COUNT(4)
	ADDQ  $2, CX

one:
	TESTB $1, DX
	JZ    widen
	COUNT(0)

widen:
	WIDEN

counted:
	MOVQ (R11)(AX*8), CX
	ORQ  CX, R13
	MOVQ R13, (R11)(AX*8)
	XORQ CX, R13
	JZ   candidate

	MOVQ         levelSearch_next(BX), CX
	MOVQ         R13, (CX)(AX*8)
	VPBROADCASTQ (CX)(AX*8), Y2
	MOVQ         levelSearch_reached(BX), CX
	MOVQ         (levelSearch_reached+8)(BX), DX
	MOVL         AX, (CX)(DX*4)
	INCQ         DX
	MOVQ         DX, (levelSearch_reached+8)(BX)
	KEEP(Y10, Y0, Y6, Y8, 0)
	KEEP(Y11, Y1, Y7, Y9, 32)
	EACH_GROUP(WRITE)
	JMP          candidate

done:
	VMOVDQU Y8, LENGTHS(SP)
	VMOVDQU Y9, (LENGTHS+32)(SP)
	EACH_GROUP(CLOSE)
	VZEROUPPER
	RET

// In gatherAVX2, a vector is two registers: Y0 and Y1 have the ways, Y2 and Y3 are 1 in the open lanes,
// Y4 and Y5 have the flow, and Y10 and Y11 what is offered.

// SOURCE adds a source's shares to the flow, and leaves four sums of its open lanes.
// It also asks for the shares of the source that has the same place in a later visit's row.
#define SOURCE(at, sums) \
	MOVL        at(R14)(CX*4), R12;      \
	PREFETCHT0  (R10)(R12*8);            \
	MOVL        at(R9)(CX*4), R12;       \
	VADDPD      (R10)(R12*8), Y4, Y4;    \
	VADDPD      32(R10)(R12*8), Y5, Y5;  \
	VMULPD      (R10)(R12*8), Y2, sums;  \
	VFMADD231PD 32(R10)(R12*8), Y3, sums

// PAIR adds two sources. It leaves two sums for each: the first ones in the lower 128 bits.
#define PAIR(first, second, sums) \
	SOURCE(first, Y6);        \
	SOURCE(second, Y8);       \
	VSHUFPD  $5, Y8, Y6, Y7;  \
	VBLENDPD $10, Y8, Y6, Y6; \
	VADDPD   Y7, Y6, sums

// func gatherAVX2(l *laneRouter, visits []visit, pull bool)
TEXT ·gatherAVX2(SB), NOSPLIT, $0-33
	MOVQ    l+0(FP), BX
	MOVQ    visits_base+8(FP), SI
	MOVQ    visits_len+16(FP), DI
	LEAQ    (DI)(DI*2), DI
	LEAQ    (SI)(DI*4), DI
	MOVQ    laneRouter_offsets(BX), R8
	MOVQ    laneRouter_sources(BX), R9
	MOVQ    laneRouter_far(BX), R10
	MOVQ    laneRouter_pulled(BX), R11
	MOVQ    laneRouter_offered(BX), CX
	VMOVUPD (CX), Y10
	VMOVUPD 32(CX), Y11
	SPLAT($0x3ff0000000000000, X14, Y14) // 1.0
	CMPQ    SI, DI
	JAE     done

visit:
	MOVL      visit_router(SI), AX
	VPMOVZXBD visit_ways(SI), X0
	VPMOVZXBD (visit_ways+4)(SI), X1
	VCVTDQ2PD X0, Y0
	VCVTDQ2PD X1, Y1
	VMINPD    Y14, Y0, Y2
	VMINPD    Y14, Y1, Y3
	IMUL3Q    $64, AX, R13
	CMPQ      laneRouter_offeredMask(BX), $0
	JNE       own

offered:
	ADDQ         laneRouter_near(BX), R13
	MOVQ         laneRouter_weights(BX), CX
	VBROADCASTSD (CX)(AX*8), Y6
	VMULPD       Y6, Y10, Y4
	VMULPD       Y6, Y11, Y5
	VADDPD       (R13), Y4, Y4
	VADDPD       32(R13), Y5, Y5
	CMPB         pull+32(FP), $0
	JEQ          divide

	// R14 is set so that CX indexes a later visit's row from it, as it does this one's from R9.
	IMUL3Q     $visit__size, laneRouter_ahead(BX), R14
	ADDQ       SI, R14
	CMPQ       R14, DI
	CMOVQCC    SI, R14
	MOVL       visit_router(R14), R14
	MOVL       (R8)(R14*4), R14
	PREFETCHT0 (R11)(R14*8)
	MOVL       (R8)(AX*4), CX
	MOVL       4(R8)(AX*4), DX
	SUBQ       CX, R14
	LEAQ       (R9)(R14*4), R14
	SUBQ       CX, DX
	SUBQ       $4, DX
	JB         two

four:
	PAIR(0, 4, Y12)
	PAIR(8, 12, Y13)
	VPERM2F128 $0x21, Y13, Y12, Y6
	VBLENDPD   $12, Y13, Y12, Y12
	VADDPD     Y6, Y12, Y12
	VADDPD     (R11)(CX*8), Y12, Y12
	VMOVUPD    Y12, (R11)(CX*8)
	ADDQ       $4, CX
	SUBQ       $4, DX
	JAE        four

two:
	// DX now ends in the two bits of the number of sources that are left.
	TESTB        $2, DX
	JZ           one
	PAIR(0, 4, Y12)
	VEXTRACTF128 $1, Y12, X6
	VADDPD       X6, X12, X12
	VADDPD       (R11)(CX*8), X12, X12
	VMOVUPD      X12, (R11)(CX*8)
	ADDQ         $2, CX

one:
	TESTB $1, DX
	JNZ   last

divide:
	VMAXPD  Y14, Y0, Y0
	VMAXPD  Y14, Y1, Y1
	VMULPD  Y2, Y4, Y4
	VMULPD  Y3, Y5, Y5
	VDIVPD  Y0, Y4, Y4
	VDIVPD  Y1, Y5, Y5
	VMOVUPD Y4, (R13)
	VMOVUPD Y5, 32(R13)
	ADDQ    $visit__size, SI
	CMPQ    SI, DI
	JB      visit

done:
	VZEROUPPER
	RET

last:
	SOURCE(0, Y6)
	VPERMILPD    $5, Y6, Y7
	VADDPD       Y7, Y6, Y6
	VEXTRACTF128 $1, Y6, X7
	VADDSD       X7, X6, X6
	VADDSD       (R11)(CX*8), X6, X6
	VMOVSD       X6, (R11)(CX*8)
	JMP          divide

own:
	MOVQ    laneRouter_offered(BX), CX
	VMOVUPD (CX)(R13*1), Y10
	VMOVUPD 32(CX)(R13*1), Y11
	JMP     offered
