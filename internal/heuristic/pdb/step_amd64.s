//go:build !purego

// The twins of the passes in step.go. A vector holds one value for each of the four lanes.

#include "go_asm.h"
#include "textflag.h"

#define STEP      DI
#define END       R10
#define POSITIONS SI
#define PARENT    R8
#define SLIDE     R9
#define BANK      BX
#define LINKS     R12
#define CATALOG   R11
#define CHILD     R12
#define KEPT      R13

#define SPLAT(value, x) MOVL value, AX; VMOVD AX, x; VPBROADCASTD x, x

// FIND_END turns END from a number of steps into the address after the last.
#define FIND_END IMUL3Q $Step__size, END, END; ADDQ STEP, END

// POSITION points a register at the position whose index is in a field of the step.
#define POSITION(field, r) MOVL field(STEP), r; IMUL3Q $Position__size, r, r; ADDQ POSITIONS, r

#define CURSOR(lane) MOVL bank_cursor+4*lane(BANK), AX

// PASSED points AX at the change of rank for passing the tile in the slide's ith cell.
#define PASSED(i) \
	MOVBLZX slide_passed+i(SLIDE), AX; \
	MOVBLZX Position_tiles(PARENT)(AX*1), AX; \
	SHLL    $4, AX

#define PREFETCH_LINK(lane) MOVL Step_block+4*lane(STEP), AX; PREFETCHT0 (LINKS)(AX*4)

// func aimAVX2(c *Catalog, steps []Step, positions []Position)
TEXT ·aimAVX2(SB), NOSPLIT, $0-56
	MOVQ c+0(FP), CATALOG
	MOVQ steps_base+8(FP), STEP
	MOVQ steps_len+16(FP), END
	MOVQ positions_base+32(FP), POSITIONS
	MOVQ Catalog_rows(CATALOG), LINKS
	SPLAT($const_oneMove, X9)
	FIND_END
	JMP  test

step:
	POSITION(Step_Parent, PARENT)
	MOVL    Step_Move(STEP), DX
	SHLL    $4, DX
	LEAQ    Catalog_slides(CATALOG)(DX*1), SLIDE
	MOVBLZX slide_from(SLIDE), AX
	MOVBLZX Position_tiles(PARENT)(AX*1), AX
	IMUL3Q  $bank__size, AX, BANK
	LEAQ    Catalog_banks(CATALOG)(BANK*1), BANK
	MOVQ    BANK, Step_bank(STEP) // these need no write barrier: the search keeps its catalog alive
	MOVQ    SLIDE, Step_slide(STEP)

	CURSOR(0); VMOVQ   Position_cursors(PARENT)(AX*8), X1
	CURSOR(1); VPINSRQ $1, Position_cursors(PARENT)(AX*8), X1, X1
	CURSOR(2); VMOVQ   Position_cursors(PARENT)(AX*8), X2
	CURSOR(3); VPINSRQ $1, Position_cursors(PARENT)(AX*8), X2, X2
	VSHUFPS $0xdd, X2, X1, X3 // the words
	VSHUFPS $0x88, X2, X1, X1 // the blocks

	VMOVSS  slide_columns(SLIDE), X2
	VPSHUFB bank_column(BANK), X2, X2
	VPADDD  bank_firstLink(BANK), X2, X2
	VPMULLD bank_rowLinks(BANK), X1, X1
	VPADDD  X2, X1, X1
	VMOVDQU X1, Step_block(STEP)

	PASSED(0); VMOVDQU bank_passing(BANK)(AX*1), X0
	PASSED(1); VPADDD  bank_passing(BANK)(AX*1), X0, X0
	PASSED(2); VPADDD  bank_passing(BANK)(AX*1), X0, X0
	PASSED(3); VPADDD  bank_passing(BANK)(AX*1), X0, X0
	ANDL    $(3<<4), DX
	VPSIGND bank_sign(BANK)(DX*1), X0, X0
	VPSUBD  X9, X3, X3
	VPADDD  X0, X3, X3
	VMOVDQU X3, Step_word(STEP)

	PREFETCH_LINK(0); PREFETCH_LINK(1); PREFETCH_LINK(2); PREFETCH_LINK(3)
	ADDQ $Step__size, STEP

test:
	CMPQ STEP, END
	JCS  step
	RET

#define READ_LINK(lane)      MOVL Step_block+4*lane(STEP), AX; VPINSRD $lane, (LINKS)(AX*4), X0, X0
#define PREFETCH_ENTRY(lane) MOVQ Step_where+8*lane(STEP), AX; PREFETCHT0 (AX)

// func followAVX2(c *Catalog, steps []Step)
TEXT ·followAVX2(SB), NOSPLIT, $0-32
	MOVQ c+0(FP), CATALOG
	MOVQ steps_base+8(FP), STEP
	MOVQ steps_len+16(FP), END
	MOVQ Catalog_rows(CATALOG), LINKS
	SPLAT($const_rankMask, X10)
	FIND_END
	JMP  test

step:
	MOVQ      Step_bank(STEP), BANK
	MOVL      Step_block(STEP), AX
	VMOVSS    (LINKS)(AX*4), X0
	READ_LINK(1); READ_LINK(2); READ_LINK(3)
	VMOVDQU   X0, Step_block(STEP)
	VPSRLD    $3, X0, X0
	VPAND     Step_word(STEP), X10, X1
	VPMULLD   bank_rowBytes(BANK), X1, X1
	VPADDD    X1, X0, X0
	VPMOVZXDQ X0, Y0
	VPADDQ    bank_address(BANK), Y0, Y0
	VMOVDQU   Y0, Step_where(STEP)
	ADDQ      $Step__size, STEP

test:
	CMPQ STEP, END
	JCS  step
	VZEROUPPER

	// A prefetch that misses the TLB holds up all that follows it. In a loop of their own, more of them overlap.
	MOVQ steps_base+8(FP), STEP
	JMP  more

prefetch:
	PREFETCH_ENTRY(0); PREFETCH_ENTRY(1); PREFETCH_ENTRY(2); PREFETCH_ENTRY(3)
	ADDQ $Step__size, STEP

more:
	CMPQ STEP, END
	JCS  prefetch
	RET

#define READ_ENTRY(lane) MOVQ Step_where+8*lane(STEP), AX; VPINSRB $(4*lane+3), (AX), X0, X0

// func siftAVX2(steps []Step, positions []Position, kept []uint8) (count int)
TEXT ·siftAVX2(SB), NOSPLIT, $0-80
	MOVQ steps_base+0(FP), STEP
	MOVQ steps_len+8(FP), END
	MOVQ positions_base+24(FP), POSITIONS
	MOVQ kept_base+48(FP), KEPT
	SPLAT($7, X11)
	XORL CX, CX
	XORL DX, DX
	JMP  test

step:
	MOVQ    Step_bank(STEP), BANK
	POSITION(Step_Parent, PARENT)
	VPXOR   X0, X0, X0
	READ_ENTRY(0); READ_ENTRY(1); READ_ENTRY(2); READ_ENTRY(3)
	VMOVDQU Step_word(STEP), X1
	VMOVDQU Step_block(STEP), X2
	VPANDN  X11, X2, X2
	VPSLLVD X2, X0, X0 // each entry's bit to the top of its lane
	VPXOR   X1, X0, X0
	VPSRAD  $31, X0, X0 // -1 in the lanes that rose
	VPSLLD  $31, X0, X2
	VPXOR   X2, X1, X1
	VMOVDQU X1, Step_word(STEP)

	VINSERTI128 $1, X0, Y0, Y0
	VPSHUFB bank_payer(BANK), Y0, Y0
	VPADDB  Position_slack(PARENT), Y0, Y0
	VMOVDQU Y0, Step_slack(STEP)
	VPMOVMSKB Y0, AX // the partitions whose slack has run out
	MOVB    CX, (KEPT)(DX*1)
	CMPL    AX, $1
	ADCQ    $0, DX
	ADDQ    $Step__size, STEP
	INCQ    CX

test:
	CMPQ CX, END
	JLT  step
	MOVQ DX, count+72(FP)
	VZEROUPPER
	RET

// func applyAVX2(steps []Step, positions []Position, kept []uint8, cursors int)
TEXT ·applyAVX2(SB), NOSPLIT, $0-80
	MOVQ  steps_base+0(FP), R11
	MOVQ  positions_base+24(FP), POSITIONS
	MOVQ  kept_base+48(FP), KEPT
	MOVQ  kept_len+56(FP), END
	MOVQ  cursors+72(FP), DX
	ADDQ  KEPT, END
	VPXOR Y13, Y13, Y13
	JMP   test

step:
	MOVBLZX (KEPT), STEP
	IMUL3Q  $Step__size, STEP, STEP
	ADDQ    R11, STEP
	POSITION(Step_Parent, PARENT)
	POSITION(Step_Child, CHILD)
	MOVQ    Step_bank(STEP), BANK
	MOVQ    Step_slide(STEP), SLIDE

	VMOVDQU Position_tiles(PARENT), Y0
	VMOVDQU Y0, Position_tiles(CHILD)
	MOVBLZX slide_from(SLIDE), AX
	MOVBLZX Position_tiles(PARENT)(AX*1), CX
	MOVBLZX slide_to(SLIDE), AX
	MOVB    CX, Position_tiles(CHILD)(AX*1)

	VMOVDQU Step_slack(STEP), Y0
	VMOVDQU Y0, Position_slack(CHILD)
	VPSADBW Y13, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD  X1, X0, X0
	VPSHUFD $0xee, X0, X1
	VPADDD  X1, X0, X0
	VMOVSS  X0, Step_Credit(STEP)

	XORL AX, AX
copy:
	VMOVDQU Position_cursors(PARENT)(AX*8), Y0
	VMOVDQU Position_cursors+32(PARENT)(AX*8), Y1
	VMOVDQU Y0, Position_cursors(CHILD)(AX*8)
	VMOVDQU Y1, Position_cursors+32(CHILD)(AX*8)
	ADDQ    $8, AX
	CMPQ    AX, DX
	JLT     copy

	VMOVDQU    Step_block(STEP), X0
	VPUNPCKHDQ Step_word(STEP), X0, X1
	VPUNPCKLDQ Step_word(STEP), X0, X0
	CURSOR(0); VMOVQ   X0, Position_cursors(CHILD)(AX*8)
	CURSOR(1); VMOVHPS X0, Position_cursors(CHILD)(AX*8)
	CURSOR(2); VMOVQ   X1, Position_cursors(CHILD)(AX*8)
	CURSOR(3); VMOVHPS X1, Position_cursors(CHILD)(AX*8)
	INCQ KEPT

test:
	CMPQ KEPT, END
	JCS  step
	VZEROUPPER
	RET
