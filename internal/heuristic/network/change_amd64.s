//go:build !purego

// These are the twins of scoreChangeGo, in change.go, and of addDerivativesGo, in gradient.go.
// A roundedVector has 64 bytes, so it takes a pair of registers:
//
//	Y0, Y1   the hidden values of a window before the move
//	Y2, Y3   the same after the move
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
// These are the offsets of the embeddings of the tile's old code and its new code.
#define OLD       R11
#define NEW       R12
// ROW points to the codes of one row of the window.
#define ROW       BX
// SUMS points to the layerSums.
#define SUMS      R13

#define VECTOR_BYTES 64

// BEGIN sets the registers from the plane in DX and the cell in AX.
#define BEGIN \
	MOVQ  plane_layer(DX), LAYER; \
	MOVQ  plane_codes(DX), CODES; \
	LEAQ  (CODES)(AX*4), CODES; \
	MOVQ  plane_locations(DX), LOCATIONS; \
	ADDQ  AX, LOCATIONS; \
	MOVQ  plane_stride(DX), STRIDE; \
	SHLQ  $2, STRIDE; \
	VPXOR Y8, Y8, Y8

// EACH_VECTOR applies one macro to the offset of the window's location, and another to that of each slot's embedding.
// An offset is a constant plus AX. A plane stores a code as the offset of its embeddings in bytes.
#define EACH_VECTOR(FIRST, NEXT) \
	MOVLQSX changedWindow_corner(WINDOW), ROW; \
	MOVBLZX (LOCATIONS)(ROW*1), AX; \
	SHLL    $6, AX; \
	FIRST(roundedLayer_locations); \
	LEAQ    (CODES)(ROW*4), ROW; \
	EACH_IN_ROW(NEXT, 0); \
	ADDQ    STRIDE, ROW; \
	EACH_IN_ROW(NEXT, 3); \
	ADDQ    STRIDE, ROW; \
	EACH_IN_ROW(NEXT, 6)

#define EACH_IN_ROW(DO, slot) \
	MOVL 0(ROW), AX; DO((slot+0)*VECTOR_BYTES); \
	MOVL 4(ROW), AX; DO((slot+1)*VECTOR_BYTES); \
	MOVL 8(ROW), AX; DO((slot+2)*VECTOR_BYTES)

#define LOAD(offset) \
	VMOVDQU (offset)(LAYER)(AX*1), Y0; \
	VMOVDQU (offset+32)(LAYER)(AX*1), Y1

#define ADD(offset) \
	VPADDW (offset)(LAYER)(AX*1), Y0, Y0; \
	VPADDW (offset+32)(LAYER)(AX*1), Y1, Y1

// FIND_TILE sets DX and R14 to the offsets of the tile's old embedding and its new one.
#define FIND_TILE \
	IMUL3L $VECTOR_BYTES, changedWindow_from(WINDOW), DX; \
	IMUL3L $VECTOR_BYTES, changedWindow_to(WINDOW), R14; \
	ADDQ   OLD, DX; \
	ADDQ   NEW, R14

// HIDDEN is plane.hidden.
#define HIDDEN \
	EACH_VECTOR(LOAD, ADD); \
	FIND_TILE; \
	VPSUBW  (LAYER)(DX*1), Y0, Y2; \
	VPSUBW  32(LAYER)(DX*1), Y1, Y3; \
	VPADDW  (LAYER)(R14*1), Y2, Y2; \
	VPADDW  32(LAYER)(R14*1), Y3, Y3; \
	VPMAXSW Y8, Y0, Y0; \
	VPMAXSW Y8, Y1, Y1; \
	VPMAXSW Y8, Y2, Y2; \
	VPMAXSW Y8, Y3, Y3

// SUM_UP sets AX to the sum of the lower 4 numbers in Y6, less that of the upper 4, whose channels count against the score.
#define SUM_UP \
	VEXTRACTI128 $1, Y6, X1; \
	VPSUBD       X1, X6, X0; \
	VPSHUFD      $0xee, X0, X1; \
	VPADDD       X1, X0, X0; \
	VPSHUFD      $0x55, X0, X1; \
	VPADDD       X1, X0, X0; \
	VMOVD        X0, AX; \
	VZEROUPPER

// func scoreChangeAVX2(p *plane, windows []changedWindow, cell int, oldCode, newCode uint32) int32
TEXT ·scoreChangeAVX2(SB), NOSPLIT, $0-52
	MOVQ  p+0(FP), DX
	MOVQ  windows_base+8(FP), WINDOW
	MOVQ  windows_len+16(FP), COUNT
	MOVQ  cell+32(FP), AX
	MOVL  oldCode+40(FP), OLD
	MOVL  newCode+44(FP), NEW
	BEGIN
	VPXOR Y6, Y6, Y6

nextWindow:
	HIDDEN

	// Y6 += (after - before) × (after + before). VPMADDWD multiplies, and adds neighbouring products.
	VPSUBW   Y0, Y2, Y4
	VPSUBW   Y1, Y3, Y5
	VPADDW   Y0, Y2, Y2
	VPADDW   Y1, Y3, Y3
	VPMADDWD Y4, Y2, Y2
	VPMADDWD Y5, Y3, Y3
	VPADDD   Y3, Y2, Y2
	VPADDD   Y2, Y6, Y6

	ADDQ $changedWindow__size, WINDOW
	DECL COUNT
	JNZ  nextWindow

	SUM_UP
	MOVL AX, ret+48(FP)
	RET

// With AVX-512, a vector takes one register.
#define LOAD_512(offset) VMOVDQU64 (offset)(LAYER)(AX*1), Z0
#define ADD_512(offset) VPADDW (offset)(LAYER)(AX*1), Z0, Z0

// func scoreChangeAVX512(p *plane, windows []changedWindow, cell int, oldCode, newCode uint32) int32
TEXT ·scoreChangeAVX512(SB), NOSPLIT, $0-52
	MOVQ  p+0(FP), DX
	MOVQ  windows_base+8(FP), WINDOW
	MOVQ  windows_len+16(FP), COUNT
	MOVQ  cell+32(FP), AX
	MOVL  oldCode+40(FP), OLD
	MOVL  newCode+44(FP), NEW
	BEGIN
	VPXOR Y6, Y6, Y6

nextWindow:
	EACH_VECTOR(LOAD_512, ADD_512)
	FIND_TILE
	VPSUBW   (LAYER)(DX*1), Z0, Z2
	VPADDW   (LAYER)(R14*1), Z2, Z2
	VPMAXSW  Z8, Z0, Z0
	VPMAXSW  Z8, Z2, Z2
	VPSUBW   Z0, Z2, Z4
	VPADDW   Z0, Z2, Z2
	VPMADDWD Z4, Z2, Z2
	VPADDD   Z2, Z6, Z6

	ADDQ $changedWindow__size, WINDOW
	DECL COUNT
	JNZ  nextWindow

	VEXTRACTI64X4 $1, Z6, Y1
	VPADDD        Y1, Y6, Y6
	SUM_UP
	MOVL          AX, ret+48(FP)
	RET

// WEIGH sets Y10 to Y13 to the 16-bit numbers in a pair of registers, times the weight in Y9.
#define WEIGH(lowX, lowY, highX, highY) \
	VEXTRACTI128 $1, lowY, X11; \
	VEXTRACTI128 $1, highY, X13; \
	VPMOVSXWD    lowX, Y10; \
	VPMOVSXWD    X11, Y11; \
	VPMOVSXWD    highX, Y12; \
	VPMOVSXWD    X13, Y13; \
	VPMULLD      Y9, Y10, Y10; \
	VPMULLD      Y9, Y11, Y11; \
	VPMULLD      Y9, Y12, Y12; \
	VPMULLD      Y9, Y13, Y13

// UPDATE adds Y10 to Y13 to a sumVector, or subtracts them. It is given the offset of the matching roundedVector.
#define UPDATE(OP, offset, index) \
	UPDATE_QUARTER(OP, Y10, 2*(offset), index); \
	UPDATE_QUARTER(OP, Y11, 2*(offset)+32, index); \
	UPDATE_QUARTER(OP, Y12, 2*(offset)+64, index); \
	UPDATE_QUARTER(OP, Y13, 2*(offset)+96, index)

#define UPDATE_QUARTER(OP, from, offset, index) \
	VMOVDQU (offset)(SUMS)(index*2), Y4; \
	OP      from, Y4, Y4; \
	VMOVDQU Y4, (offset)(SUMS)(index*2)

#define ADD_TO_SUM(offset) UPDATE(VPADDD, offset, AX)

// func addDerivativesAVX2(p *plane, windows []changedWindow, cell int, oldCode, newCode uint32, sums *layerSums, weight int32)
TEXT ·addDerivativesAVX2(SB), NOSPLIT, $0-60
	MOVL         weight+56(FP), AX
	VMOVD        AX, X9
	VPBROADCASTD X9, Y9
	MOVQ         p+0(FP), DX
	MOVQ         windows_base+8(FP), WINDOW
	MOVQ         windows_len+16(FP), COUNT
	MOVQ         cell+32(FP), AX
	MOVL         oldCode+40(FP), OLD
	MOVL         newCode+44(FP), NEW
	MOVQ         sums+48(FP), SUMS
	BEGIN

nextWindow:
	HIDDEN
	WEIGH(X2, Y2, X3, Y3)
	UPDATE(VPSUBD, 0, DX)
	UPDATE(VPADDD, 0, R14)

	VPSUBW Y0, Y2, Y2
	VPSUBW Y1, Y3, Y3
	WEIGH(X2, Y2, X3, Y3)
	EACH_VECTOR(ADD_TO_SUM, ADD_TO_SUM)

	ADDQ $changedWindow__size, WINDOW
	DECL COUNT
	JNZ  nextWindow
	VZEROUPPER
	RET
