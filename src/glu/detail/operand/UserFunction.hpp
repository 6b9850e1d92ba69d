#pragma once

#include "../../DataType.hpp"
#include "../base/preprocessor.hpp"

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
    bool loops;
    uint64_t hash;

    explicit UserText(std::string code, std::string start = {}, std::string declarations = {},
                      bool in_any_order = false)
        : expression(as_plain_text(std::move(code))), identity(as_plain_text(std::move(start))),
          preamble(as_plain_text(std::move(declarations))), commutes(in_any_order), loops(has_loop(preamble)),
          hash(Hash().add(expression, identity, preamble).value())
    {
    }
};

// Keeps a text alive. A move copies, so that no Mapping or functor is ever left without its GLSL.
class SharedText
{
public:
    SharedText() = default;
    SharedText(const SharedText&) = default;
    SharedText& operator=(const SharedText&) = default;
    explicit SharedText(UserText text) : m_text(std::make_shared<const UserText>(std::move(text))) {}

    [[nodiscard]] const UserText* get() const { return m_text.get(); }

private:
    std::shared_ptr<const UserText> m_text;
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

    void add_to(Hash& hash) const
    {
        hash.add(role, static_cast<uint64_t>(from), static_cast<uint64_t>(to), text->hash);
    }
};

} // namespace detail
GLU_COMPUTE_END
