<?php
// Renders the .phtml on standard input against stand-ins for Magento's block, helper and product.
// Prices are entered without tax, and shown with 19%.

set_error_handler(fn ($level, $message) => throw new ErrorException($message));

// Answers each method that it was given, with a value or by calling a function.
class Stub
{
    public function __construct(private array $methods)
    {
    }

    public function __call($method, $arguments)
    {
        $answer = $this->methods[$method];
        return $answer instanceof Closure ? $answer(...$arguments) : $answer;
    }

    public function render($block, $escaper)
    {
        eval('?>' . stream_get_contents(STDIN));
    }
}

$child = fn ($size, $net, $gtin, $isSalable) => new Stub([
    'getName' => "Mug $size", 'getSku' => "MUG-$size", 'isSalable' => $isSalable,
    'getData' => fn ($code) => ['gtin' => $gtin][$code],
    'getPriceInfo' => new Stub(['getPrice' => fn ($code) => ['final_price' => new Stub([
        'getAmount' => new Stub(['getValue' => fn ($without) => $without === 'tax' ? $net : $net * 1.19]),
    ])][$code]]),
]);
$product = new Stub([
    'getName' => 'Salt & pepper 5" mug', 'getSku' => 'MUG', 'getTypeId' => 'configurable',
    'getShortDescription' => null,
    'getDescription' => "<p>Thrown by hand from stoneware,\nand glazed twice. Safe in the dishwasher.</p>",
    'getProductUrl' => 'https://shop.example/products/mug',
    'getData' => fn ($code) => ['manufacturer' => '7'][$code], 'getAttributeText' => 'Fernwood',
    'getStore' => new Stub(['getCurrentCurrencyCode' => 'EUR']),
    'getTypeInstance' => new Stub([
        'getUsedProducts' => [4 => $child('S', 10, '4006381333931', true), 7 => $child('L', 13, null, false)],
    ]),
    'getCategoryCollection' => new Stub([
        'addAttributeToSelect' => new Stub(['getFirstItem' => new Stub(['getName' => 'Mugs'])]),
    ]),
]);
$block = new Stub([
    'getProduct' => $product, 'getImage' => new Stub(['getImageUrl' => 'https://shop.example/mug.jpg']),
    'getUrl' => fn ($route) => "https://shop.example/$route/",
]);
$helpers = ['Magento\Tax\Helper\Data' => new Stub(['displayPriceExcludingTax' => false])];
$engine = new Stub(['helper' => fn ($class) => $helpers[$class]]);
$engine->render($block, new Stub(['escapeUrl' => fn ($url) => htmlspecialchars($url)]));
