//go:build !purego

// The twins of siftGo and applyGo. A vector holds one value for each of the four lanes.

#include "go_asm.h"
#include "textflag.h"

#define STEPS  SI
#define COUNT  R10
#define I      CX
#define STEP   DI
#define PARENT R8
#define SLIDE  R9
#define BANK   BX
#define LINKS  R12
#define ROUND  R13 // the offset of this round's cursors in a step

#define BLOCKS Step_after(STEP)(ROUND*1)
#define WORDS  Step_after+16(STEP)(ROUND*1)

#define SPLAT(value, x) MOVL value, AX; VMOVD AX, x; VPBROADCASTD x, x

// PASSED points AX at the change of rank for passing the tile in the slide's ith cell.
#define PASSED(i) \
	MOVBLZX Slide_passed+i(SLIDE), AX; \
	MOVBLZX Position_tiles(PARENT)(AX*1), AX; \
	SHLL    $4, AX

#define CURSOR(lane)        MOVL bank_cursor+4*lane(BANK), AX
#define PREFETCH_LINK(lane) MOVL Step_after+4*lane(STEP)(ROUND*1), AX; PREFETCHT0 (LINKS)(AX*4)
#define READ_LINK(lane)     MOVL Step_after+4*lane(STEP)(ROUND*1), AX; VPINSRD $lane, (LINKS)(AX*4), X0, X0
#define READ_ENTRY(lane)    MOVQ Step_where+8*lane(STEP), AX; VPINSRB $(4*lane+3), (AX), X0, X0

#define PREFETCH_ENTRY(lane) \
	VPEXTRD    $lane, X0, AX; \
	ADDQ       bank_table+24*lane(BANK), AX; \
	MOVQ       AX, Step_where+8*lane(STEP); \
	PREFETCHT0 (AX)

// func siftAVX2(steps []*Step, banks *[MaxCells]bank, round int, links []uint32) (kept int)
TEXT ·siftAVX2(SB), NOSPLIT, $0-72
	MOVQ  steps_base+0(FP), STEPS
	MOVQ  steps_len+8(FP), COUNT
	MOVQ  banks+24(FP), R11
	MOVQ  round+32(FP), ROUND
	SHLQ  $5, ROUND
	MOVQ  links_base+40(FP), LINKS
	XORL  DX, DX
	TESTQ COUNT, COUNT
	JZ    done
	SPLAT($const_oneMove, X9)
	SPLAT($const_rankMask, X10)
	SPLAT($7, X11)
	VPSLLD $1, X9, X12 // the top bit
	VPXOR  Y13, Y13, Y13

	// Move each cursor as if its distance fell.
	XORL I, I
move:
	MOVQ    (STEPS)(I*8), STEP
	MOVQ    Step_Parent(STEP), PARENT
	MOVQ    Step_Slide(STEP), SLIDE
	MOVBLZX Slide_from(SLIDE), AX
	MOVBLZX Position_tiles(PARENT)(AX*1), AX
	IMUL3Q  $bank__size, AX, BANK
	ADDQ    R11, BANK
	MOVQ    BANK, Step_bank(STEP) // needs no write barrier: the catalog keeps its banks alive

	PASSED(0); VMOVDQU bank_passing(BANK)(AX*1), X0
	PASSED(1); VPADDD  bank_passing(BANK)(AX*1), X0, X0
	PASSED(2); VPADDD  bank_passing(BANK)(AX*1), X0, X0
	PASSED(3); VPADDD  bank_passing(BANK)(AX*1), X0, X0
	MOVBLZX Slide_move(SLIDE), AX
	SHLL    $4, AX
	VPSIGND bank_sign(BANK)(AX*1), X0, X0
	VPSUBD  X9, X0, X0

	CURSOR(0); VMOVQ   Position_cursors(PARENT)(AX*8), X1
	CURSOR(1); VPINSRQ $1, Position_cursors(PARENT)(AX*8), X1, X1
	CURSOR(2); VMOVQ   Position_cursors(PARENT)(AX*8), X2
	CURSOR(3); VPINSRQ $1, Position_cursors(PARENT)(AX*8), X2, X2
	VSHUFPS $0xdd, X2, X1, X3 // the words
	VSHUFPS $0x88, X2, X1, X1 // the blocks
	VPADDD  X0, X3, X3
	VMOVDQU X3, WORDS

	VMOVSS  Slide_columns(SLIDE), X2
	VPSHUFB bank_column(BANK), X2, X2
	VPADDD  bank_firstLink(BANK), X2, X2
	VPMULLD bank_rowLinks(BANK), X1, X1
	VPADDD  X2, X1, X1
	VMOVDQU X1, BLOCKS
	PREFETCH_LINK(0); PREFETCH_LINK(1); PREFETCH_LINK(2); PREFETCH_LINK(3)
	INCQ I
	CMPQ I, COUNT
	JLT  move

	// Follow the links.
	XORL I, I
follow:
	MOVQ    (STEPS)(I*8), STEP
	MOVQ    Step_bank(STEP), BANK
	VPXOR   X0, X0, X0
	READ_LINK(0); READ_LINK(1); READ_LINK(2); READ_LINK(3)
	VMOVDQU X0, BLOCKS
	VPSRLD  $3, X0, X0
	VPAND   WORDS, X10, X1
	VPMULLD bank_rowBytes(BANK), X1, X1
	VPADDD  X1, X0, X0
	PREFETCH_ENTRY(0); PREFETCH_ENTRY(1); PREFETCH_ENTRY(2); PREFETCH_ENTRY(3)
	INCQ I
	CMPQ I, COUNT
	JLT  follow

	// Read the entries. Where a bit is not that of a fall, the distance rose.
	XORL I, I
read:
	MOVQ    (STEPS)(I*8), STEP
	MOVQ    Step_bank(STEP), BANK
	VPXOR   X0, X0, X0
	READ_ENTRY(0); READ_ENTRY(1); READ_ENTRY(2); READ_ENTRY(3)
	VMOVDQU WORDS, X1
	VMOVDQU BLOCKS, X2
	VPANDN  X11, X2, X2
	VPSLLVD X2, X0, X0 // each entry's bit to the top of its lane
	VPXOR   X1, X0, X0
	VPAND   X12, X0, X0
	VPXOR   X0, X1, X1
	VMOVDQU X1, WORDS
	VMOVMSKPS X0, AX
	SHLL    $5, AX

	LEAQ    Step_slack(STEP), R9
	MOVQ    Step_Parent(STEP), PARENT
	ADDQ    $Position_slack, PARENT
	TESTQ   ROUND, ROUND
	CMOVQEQ PARENT, R9
	VMOVDQU (R9), Y0
	VPSUBB  bank_charge(BANK)(AX*1), Y0, Y0
	VMOVDQU Y0, Step_slack(STEP)
	VPMOVMSKB Y0, R9 // the partitions whose slack has run out

	VPSADBW Y13, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD  X1, X0, X0
	VPSHUFD $0xee, X0, X1
	VPADDD  X1, X0, X0
	VMOVSS  X0, Step_Credit(STEP)
	MOVQ    STEP, (STEPS)(DX*8) // nor here: the caller keeps its steps alive
	CMPL    R9, $1
	ADCQ    $0, DX
	INCQ I
	CMPQ I, COUNT
	JLT  read
	VZEROUPPER

done:
	MOVQ DX, kept+64(FP)
	RET

#define CHILD R12

// func applyAVX2(steps []*Step, banks [][MaxCells]bank, cursors int)
TEXT ·applyAVX2(SB), NOSPLIT, $0-56
	MOVQ steps_base+0(FP), STEPS
	MOVQ steps_len+8(FP), COUNT
	MOVQ banks_len+32(FP), R11
	SHLQ $5, R11
	MOVQ cursors+48(FP), DX
	XORL I, I
	JMP  test

step:
	MOVQ    (STEPS)(I*8), STEP
	MOVQ    Step_Parent(STEP), PARENT
	MOVQ    Step_Child(STEP), CHILD
	MOVQ    Step_Slide(STEP), SLIDE
	VMOVDQU Position_tiles(PARENT), Y0
	VMOVDQU Y0, Position_tiles(CHILD)
	VMOVDQU Step_slack(STEP), Y0
	VMOVDQU Y0, Position_slack(CHILD)
	MOVBLZX Slide_from(SLIDE), AX
	MOVBLZX Position_tiles(PARENT)(AX*1), BX
	MOVBLZX Slide_to(SLIDE), AX
	MOVB    BX, Position_tiles(CHILD)(AX*1)
	IMUL3Q  $bank__size, BX, BANK
	ADDQ    banks_base+24(FP), BANK

	XORL AX, AX
copy:
	VMOVDQU Position_cursors(PARENT)(AX*8), Y0
	VMOVDQU Y0, Position_cursors(CHILD)(AX*8)
	ADDQ    $4, AX
	CMPQ    AX, DX
	JLT     copy

	XORL ROUND, ROUND
update:
	VMOVDQU    BLOCKS, X0
	VPUNPCKHDQ WORDS, X0, X1
	VPUNPCKLDQ WORDS, X0, X0
	CURSOR(0); VMOVQ   X0, Position_cursors(CHILD)(AX*8)
	CURSOR(1); VMOVHPS X0, Position_cursors(CHILD)(AX*8)
	CURSOR(2); VMOVQ   X1, Position_cursors(CHILD)(AX*8)
	CURSOR(3); VMOVHPS X1, Position_cursors(CHILD)(AX*8)
	ADDQ $(const_MaxCells*bank__size), BANK
	ADDQ $32, ROUND
	CMPQ ROUND, R11
	JLT  update
	INCQ I

test:
	CMPQ I, COUNT
	JLT  step
	VZEROUPPER
	RET
