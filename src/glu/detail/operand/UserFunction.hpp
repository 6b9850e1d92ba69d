#pragma once

#include "../../DataType.hpp"
#include "../base/SharedPointer.hpp"
#include "../base/text.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// GLSL from the user, or that of a built-in operator.
struct UserText
{
    std::string expression;
    std::string identity; // Of an operator.
    std::string preamble;
    bool commutes = false;
    uint64_t hash = Hash().add(expression, identity, preamble).value();
};

// Keeps a text alive.
class SharedText
{
public:
    SharedText() = default;
    explicit SharedText(UserText text) : m_held(new Held(std::move(text))) {}

    [[nodiscard]] const UserText* get() const { return m_held.get(); }

private:
    struct Held : Shareable, UserText
    {
        explicit Held(UserText text) : UserText(std::move(text)) {}
    };

    SharedPointer<Held> m_held;
};

// A text with its types, for the length of one call.
struct UserFunction
{
    enum Role : uint8_t
    {
        Operator,
        Predicate,
        Mapping
    };

    Role role = Operator;
    DataType from = DataType_Uint;
    DataType to = DataType_Uint; // Only a mapping changes the type.
    const UserText* text = nullptr;
    const char* view = nullptr; // For messages: the operand that brought it, if the functor did not.
};

} // namespace detail
GLU_COMPUTE_END
