# What differs from .clang-tidy for C.
InheritParentConfig: true
HeaderFilterRegex: 'runtime/include/.*\.h$'
CheckOptions:
  readability-identifier-naming.EnumConstantCase: UPPER_CASE
  readability-identifier-naming.TypedefCase: CamelCase
