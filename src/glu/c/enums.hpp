// C's constants are fixed for ever. They are cast to C++'s, which must therefore keep the same order.

#pragma once

#include "../glu.hpp"
#include "../glu_c.h"

GLU_COMPUTE_BEGIN
namespace detail::c_layer
{

// Whether each pair's C constant is its C++ one plus `shift`, which makes room for a zero that means "none".
template <typename Enum>
constexpr bool are_in_step(int shift, std::initializer_list<std::pair<int, Enum>> pairs)
{
    bool all = true;
    for (const auto& pair : pairs)
        all = all && pair.first == static_cast<int>(pair.second) + shift;
    return all;
}

// clang-format off
static_assert(are_in_step<DataType>(0, {
    {GLU_TYPE_FLOAT, DataType_Float},   {GLU_TYPE_VEC2, DataType_Vec2},   {GLU_TYPE_VEC3, DataType_Vec3},
    {GLU_TYPE_INT, DataType_Int},       {GLU_TYPE_IVEC2, DataType_IVec2}, {GLU_TYPE_IVEC3, DataType_IVec3},
    {GLU_TYPE_UINT, DataType_Uint},     {GLU_TYPE_UVEC2, DataType_UVec2}, {GLU_TYPE_UVEC3, DataType_UVec3},
    {GLU_TYPE_DOUBLE, DataType_Double}, {GLU_TYPE_DVEC2, DataType_DVec2}, {GLU_TYPE_DVEC4, DataType_DVec4},
    {GLU_TYPE_VEC4, DataType_Vec4},     {GLU_TYPE_IVEC4, DataType_IVec4}, {GLU_TYPE_UVEC4, DataType_UVec4},
    {GLU_TYPE_UINT64, DataType_Uint64}, {GLU_TYPE_INT64, DataType_Int64}}));

static_assert(are_in_step<Packing>(1, {
    {GLU_PACKING_U8, Packing::U8},   {GLU_PACKING_U16, Packing::U16}, {GLU_PACKING_UNORM8, Packing::UNorm8},
    {GLU_PACKING_I8, Packing::I8},   {GLU_PACKING_I16, Packing::I16}, {GLU_PACKING_UNORM16, Packing::UNorm16},
    {GLU_PACKING_F16, Packing::F16}}));

static_assert(are_in_step<ReduceOperator>(0, {
    {GLU_OPERATOR_SUM, ReduceOperator_Sum}, {GLU_OPERATOR_MUL, ReduceOperator_Mul},
    {GLU_OPERATOR_MIN, ReduceOperator_Min}, {GLU_OPERATOR_MAX, ReduceOperator_Max}}));

static_assert(are_in_step<ScanKind>(0, {
    {GLU_SCAN_EXCLUSIVE, ScanKind::Exclusive}, {GLU_SCAN_INCLUSIVE, ScanKind::Inclusive}}));

static_assert(are_in_step<Order>(0, {
    {GLU_ORDER_ASCENDING, Order::Ascending}, {GLU_ORDER_DESCENDING, Order::Descending}}));

static_assert(are_in_step<ErrorCode>(1, {
    {GLU_ERROR_NO_CONTEXT, ErrorCode::NoContext},      {GLU_ERROR_BAD_ARGUMENT, ErrorCode::BadArgument},
    {GLU_ERROR_NOT_A_BUFFER, ErrorCode::NotABuffer},   {GLU_ERROR_MAPPED_BUFFER, ErrorCode::MappedBuffer},
    {GLU_ERROR_MISALIGNED, ErrorCode::Misaligned},     {GLU_ERROR_BAD_LAYOUT, ErrorCode::BadLayout},
    {GLU_ERROR_OUT_OF_BOUNDS, ErrorCode::OutOfBounds}, {GLU_ERROR_TOO_LARGE, ErrorCode::TooLarge},
    {GLU_ERROR_TOO_SHORT, ErrorCode::TooShort},        {GLU_ERROR_OVERLAP, ErrorCode::Overlap},
    {GLU_ERROR_BAD_SHADER, ErrorCode::BadShader},      {GLU_ERROR_OUT_OF_MEMORY, ErrorCode::OutOfMemory}}));
// clang-format on

inline glu_error to_c(ErrorCode code)
{
    return static_cast<glu_error>(code) + 1;
}

// In C a failure is zero.
inline glu_readiness to_c(Readiness readiness)
{
    if (readiness == Readiness::Refused)
        return GLU_READINESS_REFUSED;
    return readiness == Readiness::Ready ? GLU_READINESS_READY : GLU_READINESS_COMPILING;
}

} // namespace detail::c_layer
GLU_COMPUTE_END
