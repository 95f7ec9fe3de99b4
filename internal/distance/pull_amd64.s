// The vector twins of pullGo. A group's sets stay in registers while its
// columns go by, at two instructions a channel. After every fourth column the
// rest are skipped if all the sets are full.
//
// The processor does not fetch the columns ahead by itself among so many random
// reads, so the kernels do. Where the step asks, they also fetch the lines of the
// second group on, into L2, which keeps more misses in flight than L1 can.
//
//	SI, DI   the next group in the list, and the list's end
//	R8, R9   starts, columns
//	R10      the next size
//	R11, R12 from, to
//	R13      the offset of the group's first line
//	BX, CX   the next column, and how many are left
//	R15      the way from BX to the same column of the group ahead, or 0

#include "go_asm.h"
#include "textflag.h"

// LOAD_STEP expects the step in AX, and the list's length in DI.
#define LOAD_STEP \
	MOVQ step_starts(AX), R8;  \
	MOVQ step_columns(AX), R9; \
	MOVQ step_from(AX), R11;   \
	MOVQ step_to(AX), R12;     \
	LEAQ (SI)(DI*4), DI

#define LOAD_GROUP \
	MOVL (SI), R13;        \
	MOVL (R8)(R13*4), BX;  \
	MOVL 4(R8)(R13*4), CX; \
	SUBL BX, CX;           \
	SHLQ $5, BX;           \
	ADDQ R9, BX;           \
	SHLQ $9, R13

#define COLUMNS_AHEAD 2048

#define FETCH_OWN(at) PREFETCHT2 (at)(R11)(DX*1); PREFETCHT2 (at)(R12)(DX*1)

// PLACE_SETS leaves in R13 the offset at which to store so many bytes of sets.
// In a packed step, R12 moves on past them.
#define PLACE_SETS(bytes, done) \
	CMPB step_packed(AX), $0; \
	JEQ  done;                \
	MOVQ $-(bytes), R13;      \
	ADDQ $(bytes), R12

// LOOK_AHEAD sets R15, and fetches the own lines of the group ahead. It expects the step in AX.
#define LOOK_AHEAD(done) \
	XORL R15, R15;         \
	CMPB step_prefetch(AX), $0; \
	JEQ  done;             \
	LEAQ 8(SI), DX;        \
	CMPQ DX, DI;           \
	JAE  done;             \
	MOVL (DX), DX;         \
	MOVL (R8)(DX*4), R15;  \
	SHLQ $5, R15;          \
	ADDQ R9, R15;          \
	SUBQ BX, R15;          \
	SHLQ $9, DX;           \
	FETCH_OWN(0); FETCH_OWN(64); FETCH_OWN(128); FETCH_OWN(192); \
	FETCH_OWN(256); FETCH_OWN(320); FETCH_OWN(384); FETCH_OWN(448)

#define FETCH(member) MOVL (4*member)(BX)(R15*1), DX; PREFETCHT2 (R11)(DX*1)

#define EACH_512(do) \
	do(0, Z0); do(1, Z1); do(2, Z2); do(3, Z3); do(4, Z4); do(5, Z5); do(6, Z6); do(7, Z7)

#define LOAD_512(member, set) VMOVDQU64 (64*member)(R11)(R13*1), set

#define CLEAR_512(member, set) VPXORQ set, set, set

#define UNITE_512(member, set) \
	MOVL  (4*member)(BX), DX; \
	VPORQ (R11)(DX*1), set, set

#define STORE_AND_COUNT_512(member, set) \
	VMOVDQU64 set, (64*member)(R12)(R13*1); \
	VPOPCNTQ  set, set

#define AND3 $0x80

// func pullAVX512(s *step, groups, sizes []int32)
TEXT ·pullAVX512(SB), NOSPLIT, $0-56
	MOVQ      s+0(FP), AX
	MOVQ      groups_base+8(FP), SI
	MOVQ      groups_len+16(FP), DI
	MOVQ      sizes_base+32(FP), R10
	LOAD_STEP
	VMOVDQU64 step_full(AX), Z9
	JMP       more

group:
	LOAD_GROUP
	LOOK_AHEAD(load)

load:
	CMPB step_forget(AX), $0
	JEQ  own
	EACH_512(CLEAR_512)
	JMP  begin

own:
	EACH_512(LOAD_512)

begin:
	TESTL CX, CX
	JZ    store

column:
	PREFETCHT0 COLUMNS_AHEAD(BX)
	TESTQ      R15, R15
	JZ         unite
	FETCH(0); FETCH(1); FETCH(2); FETCH(3); FETCH(4); FETCH(5); FETCH(6); FETCH(7)

unite:
	EACH_512(UNITE_512)
	ADDQ       $32, BX
	DECL       CX
	JZ         store
	TESTL      $3, CX
	JNZ        column
	VPANDQ     Z0, Z1, Z8
	VPTERNLOGQ AND3, Z2, Z3, Z8
	VPTERNLOGQ AND3, Z4, Z5, Z8
	VPTERNLOGQ AND3, Z6, Z7, Z8
	VPCMPEQD   Z8, Z9, K1
	KORTESTW   K1, K1
	JCC        column

store:
	PLACE_SETS(512, placed)

placed:
	EACH_512(STORE_AND_COUNT_512)
	VPADDQ        Z0, Z1, Z0
	VPADDQ        Z2, Z3, Z2
	VPADDQ        Z4, Z5, Z4
	VPADDQ        Z6, Z7, Z6
	VPADDQ        Z0, Z2, Z0
	VPADDQ        Z4, Z6, Z4
	VPADDQ        Z0, Z4, Z0
	VEXTRACTI64X4 $1, Z0, Y1
	VPADDQ        Y1, Y0, Y0
	VEXTRACTI128  $1, Y0, X1
	VPADDQ        X1, X0, X0
	VPSRLDQ       $8, X0, X1
	VPADDQ        X1, X0, X0
	VMOVD         X0, (R10)
	ADDQ          $4, R10
	ADDQ          $4, SI

more:
	CMPQ SI, DI
	JB   group
	VZEROUPPER
	RET

// Sixteen registers hold half a group, so AVX2 takes the halves in turn:
// R14 is 0, then 1.
#define EACH_256(do) \
	do(0, Y0, Y1); do(1, Y2, Y3); do(2, Y4, Y5); do(3, Y6, Y7)

#define LOAD_256(member, low, high) \
	VMOVDQU (64*member)(R11)(R13*1), low; \
	VMOVDQU (64*member+32)(R11)(R13*1), high

#define CLEAR_256(member, low, high) VPXOR low, low, low; VPXOR high, high, high

#define UNITE_256(member, low, high) \
	MOVL (4*member)(BX), DX;    \
	VPOR (R11)(DX*1), low, low; \
	VPOR 32(R11)(DX*1), high, high

#define STORE_256(member, low, high) \
	VMOVDQU low, (64*member)(R12)(R13*1); \
	VMOVDQU high, (64*member+32)(R12)(R13*1)

// COUNT_256 looks up the bits of each nibble (Mula, Kurz and Lemire, 2018), and
// adds them to the bytes of Y14. A half's eight vectors add at most 64 to each.
#define COUNT_256(set) \
	VPSRLW  $4, set, Y8;   \
	VPAND   Y13, set, set; \
	VPAND   Y13, Y8, Y8;   \
	VPSHUFB set, Y12, set; \
	VPSHUFB Y8, Y12, Y8;   \
	VPADDB  set, Y8, Y8;   \
	VPADDB  Y8, Y14, Y14

#define COUNT_LINE_256(member, low, high) COUNT_256(low); COUNT_256(high)

DATA  nibbles<>+0(SB)/8, $0x0302020102010100
DATA  nibbles<>+8(SB)/8, $0x0403030203020201
DATA  nibbles<>+16(SB)/1, $0x0f
GLOBL nibbles<>(SB), RODATA|NOPTR, $24

// func pullAVX2(s *step, groups, sizes []int32)
TEXT ·pullAVX2(SB), NOSPLIT, $0-56
	MOVQ    s+0(FP), AX
	MOVQ    groups_base+8(FP), SI
	MOVQ    groups_len+16(FP), DI
	MOVQ    sizes_base+32(FP), R10
	LOAD_STEP
	VMOVDQU step_full(AX), Y10
	VMOVDQU (step_full+32)(AX), Y11
	VBROADCASTI128 nibbles<>+0(SB), Y12
	VPBROADCASTB   nibbles<>+16(SB), Y13
	VPXOR          Y9, Y9, Y9
	JMP            more

group:
	VPXOR Y14, Y14, Y14
	XORL  R14, R14
	LOAD_GROUP
	LOOK_AHEAD(load)
	JMP   load

half:
	LOAD_GROUP
	ADDQ $16, BX
	ADDQ $256, R13

load:
	CMPB step_forget(AX), $0
	JEQ  own
	EACH_256(CLEAR_256)
	JMP  begin

own:
	EACH_256(LOAD_256)

begin:
	TESTL CX, CX
	JZ    store

column:
	PREFETCHT0 COLUMNS_AHEAD(BX)
	TESTQ      R15, R15
	JZ         unite
	FETCH(0); FETCH(1); FETCH(2); FETCH(3)

unite:
	EACH_256(UNITE_256)
	ADDQ   $32, BX
	DECL   CX
	JZ     store
	TESTL  $3, CX
	JNZ    column
	VPAND  Y0, Y2, Y8
	VPAND  Y4, Y8, Y8
	VPAND  Y6, Y8, Y8
	VPTEST Y10, Y8
	JCC    column
	VPAND  Y1, Y3, Y8
	VPAND  Y5, Y8, Y8
	VPAND  Y7, Y8, Y8
	VPTEST Y11, Y8
	JCC    column

store:
	PLACE_SETS(256, placed)

placed:
	EACH_256(STORE_256)
	EACH_256(COUNT_LINE_256)
	XORL $1, R14
	JNZ  half
	VPSADBW      Y9, Y14, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDQ       X1, X0, X0
	VPSRLDQ      $8, X0, X1
	VPADDQ       X1, X0, X0
	VMOVD        X0, (R10)
	ADDQ $4, R10
	ADDQ $4, SI

more:
	CMPQ SI, DI
	JB   group
	VZEROUPPER
	RET
