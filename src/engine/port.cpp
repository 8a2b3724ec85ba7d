#include <knack/result.hpp>
