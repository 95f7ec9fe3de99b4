// The pusher for amd64. It fetches each row some visits ahead, so that the
// wait for rows and the pushes overlap, which Go cannot express.
//
//	SI, DI   the next visit, and the end of the frontier
//	R8, R9   offsets, targets
//	R10      the lines
//	R11, AX  the source's word in the first line, and its mask
//	BX, DX   the next place in the row, and the row's end

#include "go_asm.h"
#include "textflag.h"

#define AHEAD (12*visit__size)

// func pushAhead(sets setTable, frontier []visit, offsets, targets []int32)
TEXT ·pushAhead(SB), NOSPLIT, $0-96
	MOVQ sets_base+0(FP), R10
	MOVQ frontier_base+24(FP), SI
	MOVQ frontier_len+32(FP), DI
	MOVQ offsets_base+48(FP), R8
	MOVQ targets_base+72(FP), R9
	LEAQ (SI)(DI*8), DI
	JMP  more

visit:
	LEAQ       AHEAD(SI), AX
	CMPQ       AX, DI
	JAE        row
	MOVL       visit_slot(AX), AX
	MOVL       (R8)(AX*4), BX
	MOVL       4(R8)(AX*4), DX
	PREFETCHT0 (R9)(BX*4)
	PREFETCHT0 -4(R9)(DX*4)

row:
	MOVL visit_slot(SI), AX
	MOVL (R8)(AX*4), BX
	MOVL 4(R8)(AX*4), DX
	MOVL visit_source(SI), CX
	ADDQ $visit__size, SI
	MOVL $1, AX
	SHLQ CX, AX
	SHRL $6, CX
	LEAQ (R10)(CX*8), R11
	CMPL BX, DX
	JAE  more

push:
	MOVL (R9)(BX*4), CX
	SHLQ $6, CX
	ORQ  AX, (R11)(CX*1)
	INCL BX
	CMPL BX, DX
	JB   push

more:
	CMPQ SI, DI
	JB   visit
	RET
