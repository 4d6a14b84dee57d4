//go:build !purego

// This is the twin of scoreChangeGo, in change.go. A roundedVector has 64 bytes,
// so it takes a pair of registers:
//
//	Y0, Y1   the hidden values of a window before the move
//	Y2, Y3   the same after the move
//	Y6, Y7   the total of their changes, over all windows
//	Y8       zero

#include "go_asm.h"
#include "textflag.h"

// LAYER points to the roundedLayer, and WINDOW to the changedWindow at hand. COUNT is the windows left.
#define LAYER     SI
#define WINDOW    DI
#define COUNT     CX
// These point into the plane, at the cell in which the tile arrives.
#define CODES     R8
#define LOCATIONS R9
// STRIDE is the bytes in a row of codes.
#define STRIDE    R10
// These point to the embeddings of the tile's old code and its new code.
#define OLD       R11
#define NEW       R12
// ROW points to the codes of one row of the window.
#define ROW       BX

#define VECTOR_BYTES 64

// ADD adds the embedding of the cell in a column of ROW to Y0, Y1.
// A plane stores a code as the offset of its embedding in bytes.
#define ADD(col, slot) \
	MOVL   4*col(ROW), AX; \
	VPADDW roundedLayer_embeddings+slot*VECTOR_BYTES(LAYER)(AX*1), Y0, Y0; \
	VPADDW roundedLayer_embeddings+slot*VECTOR_BYTES+32(LAYER)(AX*1), Y1, Y1

// func scoreChangeAVX2(p *plane, windows []changedWindow, cell int, oldCode, newCode uint32) int32
TEXT ·scoreChangeAVX2(SB), NOSPLIT, $0-52
	MOVQ  p+0(FP), DX
	MOVQ  windows_base+8(FP), WINDOW
	MOVQ  windows_len+16(FP), COUNT
	MOVQ  cell+32(FP), AX
	MOVQ  plane_layer(DX), LAYER
	MOVQ  plane_codes(DX), CODES
	LEAQ  (CODES)(AX*4), CODES
	MOVQ  plane_locations(DX), LOCATIONS
	ADDQ  AX, LOCATIONS
	MOVQ  plane_stride(DX), STRIDE
	SHLQ  $2, STRIDE
	MOVL  oldCode+40(FP), OLD
	LEAQ  roundedLayer_embeddings(LAYER)(OLD*1), OLD
	MOVL  newCode+44(FP), NEW
	LEAQ  roundedLayer_embeddings(LAYER)(NEW*1), NEW
	VPXOR Y6, Y6, Y6
	VPXOR Y7, Y7, Y7
	VPXOR Y8, Y8, Y8

nextWindow:
	// before = the location's vector + the embeddings of the nine slots
	MOVLQSX changedWindow_corner(WINDOW), ROW
	MOVBLZX (LOCATIONS)(ROW*1), AX
	SHLL    $6, AX // times VECTOR_BYTES
	VMOVDQU roundedLayer_locations(LAYER)(AX*1), Y0
	VMOVDQU roundedLayer_locations+32(LAYER)(AX*1), Y1
	LEAQ    (CODES)(ROW*4), ROW
	ADD(0, 0); ADD(1, 1); ADD(2, 2)
	ADDQ    STRIDE, ROW
	ADD(0, 3); ADD(1, 4); ADD(2, 5)
	ADDQ    STRIDE, ROW
	ADD(0, 6); ADD(1, 7); ADD(2, 8)

	// after = before - the tile's old embedding + its new one
	IMUL3L $VECTOR_BYTES, changedWindow_from(WINDOW), AX
	IMUL3L $VECTOR_BYTES, changedWindow_to(WINDOW), DX
	VPSUBW (OLD)(AX*1), Y0, Y2
	VPSUBW 32(OLD)(AX*1), Y1, Y3
	VPADDW (NEW)(DX*1), Y2, Y2
	VPADDW 32(NEW)(DX*1), Y3, Y3

	// total += max(after, 0) - max(before, 0)
	VPMAXSW Y8, Y0, Y0
	VPMAXSW Y8, Y1, Y1
	VPMAXSW Y8, Y2, Y2
	VPMAXSW Y8, Y3, Y3
	VPSUBW  Y0, Y6, Y6
	VPSUBW  Y1, Y7, Y7
	VPADDW  Y2, Y6, Y6
	VPADDW  Y3, Y7, Y7

	ADDQ $changedWindow__size, WINDOW
	DECL COUNT
	JNZ  nextWindow

	// The score is total · output. VPMADDWD multiplies, and adds neighbouring products, which leaves
	// 16 numbers of 32 bits. Each VPADDD then adds one half of the numbers to the other half.
	VPMADDWD     roundedLayer_output(LAYER), Y6, Y6
	VPMADDWD     roundedLayer_output+32(LAYER), Y7, Y7
	VPADDD       Y7, Y6, Y0 // 8 are left
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0 // 4
	VPSHUFD      $0xee, X0, X1
	VPADDD       X1, X0, X0 // 2
	VPSHUFD      $0x55, X0, X1
	VPADDD       X1, X0, X0 // 1
	VMOVD        X0, AX
	MOVL         AX, ret+48(FP)
	VZEROUPPER
	RET
