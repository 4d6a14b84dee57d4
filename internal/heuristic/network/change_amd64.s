//go:build !purego

// The twin of changeGo. A lane takes two vectors.

#include "go_asm.h"
#include "textflag.h"

#define LAYER   SI
#define WINDOW  DI
#define CODES   R8
#define PLACES  R9
#define STRIDE  R10
#define BEFORE  R11
#define AFTER   R12
#define ROW     BX

#define LANE 64

// ADD adds the embedding of a cell of the row to the sum.
#define ADD(col, slot) \
	MOVL   4*col(ROW), AX; \
	VPADDW layer_cells+slot*LANE(LAYER)(AX*1), Y0, Y0; \
	VPADDW layer_cells+slot*LANE+32(LAYER)(AX*1), Y1, Y1

// func changeAVX2(s *sheet, windows []window, cell int, before, after uint32) int32
TEXT ·changeAVX2(SB), NOSPLIT, $0-52
	MOVQ   s+0(FP), DX
	MOVQ   windows_base+8(FP), WINDOW
	MOVQ   windows_len+16(FP), CX
	MOVQ   cell+32(FP), AX
	MOVQ   sheet_layer(DX), LAYER
	MOVQ   sheet_codes(DX), CODES
	LEAQ   (CODES)(AX*4), CODES
	MOVQ   sheet_places(DX), PLACES
	ADDQ   AX, PLACES
	MOVQ   sheet_stride(DX), STRIDE
	SHLQ   $2, STRIDE
	MOVL   before+40(FP), BEFORE
	LEAQ   layer_cells(LAYER)(BEFORE*1), BEFORE
	MOVL   after+44(FP), AFTER
	LEAQ   layer_cells(LAYER)(AFTER*1), AFTER
	VPXOR  Y6, Y6, Y6 // the total
	VPXOR  Y7, Y7, Y7
	VPXOR  Y8, Y8, Y8

window:
	MOVLQSX window_corner(WINDOW), ROW
	MOVBLZX (PLACES)(ROW*1), AX
	SHLL    $6, AX
	VMOVDQU layer_places(LAYER)(AX*1), Y0
	VMOVDQU layer_places+32(LAYER)(AX*1), Y1
	LEAQ    (CODES)(ROW*4), ROW
	ADD(0, 0); ADD(1, 1); ADD(2, 2)
	ADDQ    STRIDE, ROW
	ADD(0, 3); ADD(1, 4); ADD(2, 5)
	ADDQ    STRIDE, ROW
	ADD(0, 6); ADD(1, 7); ADD(2, 8)

	IMUL3L  $LANE, window_from(WINDOW), AX
	IMUL3L  $LANE, window_to(WINDOW), DX
	VPSUBW  (BEFORE)(AX*1), Y0, Y2
	VPSUBW  32(BEFORE)(AX*1), Y1, Y3
	VPADDW  (AFTER)(DX*1), Y2, Y2
	VPADDW  32(AFTER)(DX*1), Y3, Y3
	VPMAXSW Y8, Y0, Y0
	VPMAXSW Y8, Y1, Y1
	VPMAXSW Y8, Y2, Y2
	VPMAXSW Y8, Y3, Y3
	VPSUBW  Y0, Y6, Y6
	VPSUBW  Y1, Y7, Y7
	VPADDW  Y2, Y6, Y6
	VPADDW  Y3, Y7, Y7
	ADDQ    $window__size, WINDOW
	DECL    CX
	JNZ     window

	VPMADDWD layer_out(LAYER), Y6, Y6
	VPMADDWD layer_out+32(LAYER), Y7, Y7
	VPADDD   Y7, Y6, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD   X1, X0, X0
	VPSHUFD  $0xee, X0, X1
	VPADDD   X1, X0, X0
	VPSHUFD  $0x55, X0, X1
	VPADDD   X1, X0, X0
	VMOVD    X0, AX
	MOVL     AX, ret+48(FP)
	VZEROUPPER
	RET
